// The states that are kept for one game, in a folder of its own under states/ in the save folder.
//
// A game is told from others as it is for its cstore saves: by its id and its cart's name, or else by where
// its cart is. The folder has a file that says where that was, so a game that has moved can take it along.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "runtime/console/storage.hpp"
#include "runtime/session/disk/save_folder.hpp"

namespace mote {

// The names of the slots that are not numbers.
namespace slot {
constexpr const char* quick = "quick";
constexpr const char* resume = "resume";    // Where the last play was closed.
constexpr const char* earlier = "earlier";  // What `resume` held before a new play replaced it.
}  // namespace slot

// Its calls throw FileError.
class StateSlots {
public:
    StateSlots(std::string save_folder, const Cart& game, CartSource& carts);

    std::string path_of(const std::string& slot) const;
    // How long ago the slot was written, or nothing if it is empty.
    std::optional<std::chrono::seconds> age_of(const std::string& slot) const;

    // These take and give a file's bytes as they are. Nothing stands for an empty slot.
    std::optional<std::string> read(const std::string& slot) const;
    void write(const std::string& slot, const std::optional<std::string>& bytes);

private:
    std::optional<std::string> folder_left_behind(const std::string& prefix);

    SaveFolder store_;
    std::string folder_;  // In the store.
    std::string owner_;   // The text of its file of that name.
};

}  // namespace mote
