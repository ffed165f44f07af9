// What the library remembers from run to run: its folders, the favourites and the games played last.
//
// They are in library.txt in the save folder, a line each, as "favourite /home/ann/carts/snake.cart".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/session/disk/save_folder.hpp"

namespace mote {

// The first word of a line.
namespace remembered {
constexpr std::string_view folder = "folder";
constexpr std::string_view favourite = "favourite";
constexpr std::string_view played = "played";
constexpr std::string_view view = "view";
}  // namespace remembered

// Nothing here throws: a failure goes to standard error, and the change lasts for this run.
class LibraryMemory {
public:
    // With no folder, it starts empty and keeps nothing.
    explicit LibraryMemory(const std::string& save_folder);

    std::vector<std::string> all(std::string_view kind) const;  // The newest first.
    bool has(std::string_view kind, const std::string& value) const;

    // Each change is made to the file as it is now, so two Motes keep each other's.
    void set(std::string_view kind, const std::string& value, bool is_remembered = true);

private:
    void read();

    SaveFolder store_;
    std::vector<std::string> lines_;
};

}  // namespace mote
