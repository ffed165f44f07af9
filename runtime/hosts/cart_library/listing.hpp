// Which carts and folders a folder has, told by their names, so that no cart need be read.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace mote {

struct ListedFile {
    std::string path;  // Absolute.
    std::string name;
    bool is_folder = false;
    std::string search_text{};  // The name, as a search compares it.
};

// With no `name`, the file's own is used.
ListedFile listed(const std::string& path, bool is_folder, std::string name = {});

// Absolute and tidy, with no slash at its end.
std::string full_path(const std::string& path);

// Folders come first, and "2" before "10". A zip that holds several games is a folder too. Throws FileError.
std::vector<ListedFile> list_folder(const std::string& folder);
bool has_carts(const std::string& folder);
// Whether it is a folder, or a zip of several games. Throws FileError for a zip that is damaged.
bool is_folder_of_games(const std::string& path);

// The carts in these folders and in those below. It goes through no link to a folder.
struct FoundCarts {
    std::vector<ListedFile> carts;
    bool is_complete = true;  // False if there were too many files to look at them all.
};
FoundCarts carts_under(const std::vector<std::string>& folders, const std::function<bool()>& should_stop);

}  // namespace mote
