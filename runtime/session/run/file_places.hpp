// Where a cart's files go. docs/reference/saves.md has the table.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>

#include "runtime/session/disk/save_folder.hpp"

namespace mote {

enum class FilePlace {
    save_folder,
    mote_output,  // This folder is laid out as the cart's root is, and each run starts its files afresh.
    in_place,     // Under the cart's root, as in PICO-8.
};

// The names by which a file is known in each place. See Event.
struct FileName {
    std::string in_save_folder;
    std::string in_game{};  // If empty, the file belongs in the save folder alone.
    bool is_for_desktop = false;

    auto operator<=>(const FileName&) const = default;
};

class FilePlaces {
public:
    // With no `desktop`, the files that PICO-8 would put there go with the others.
    FilePlaces(FilePlace place, std::string save_folder, std::string desktop);

    // With an empty `root`, it is the cart's folder.
    void follow_new_game(const std::string& cart_path, const std::string& root);

    // Where a file goes, with its %d filled in, or nothing if it is thrown away. The next two throw FileError
    // for a name that leads out of the root, through a link, or to a hidden file.
    std::optional<std::string> path_of(const FileName& name);
    std::string path_in_root(const std::string& in_game) const;

    // Whether a file that is at the path already is to be continued, and not replaced.
    bool continues(const std::string& path) const {
        return place_ != FilePlace::mote_output || was_written(path);
    }
    bool was_written(const std::string& path) const { return written_.contains(path); }
    bool has_written() const { return !written_.empty(); }
    void note_written(const std::string& path) { written_.insert(path); }

private:
    std::string from_root(const std::string& in_game) const;

    FilePlace place_;
    SaveFolder save_folder_;
    std::string desktop_;
    std::string root_;
    std::string game_folder_;  // From the root.
    std::set<std::string> written_;
    std::map<std::string, int>
        last_numbers_;  // For each name with a %d, so that no search starts again at 0.
};

}  // namespace mote
