#include "runtime/session/disk/save_folder.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows_names.hpp"

namespace mote {

namespace fs = std::filesystem;

std::string SaveFolder::path_of(const std::string& name) const {
    const std::string stored = to_stored_name(name);
    fs::path path = to_path(path_);
    // People link cdata to PICO-8's own. Under these three, a cart chooses more of the name.
    bool may_be_link =
        !name.starts_with("carts/") && !name.starts_with("cstore/") && !name.starts_with("states/");
    for (const fs::path& part : to_path(stored)) {
        path /= part;
        if (!may_be_link && is_link(path_text(path)))
            throw FileError(path_text(path), "this is a link, and a cart's files may not be");
        may_be_link = false;
    }
    return path_ + "/" + stored;
}

std::optional<std::string> SaveFolder::read(const std::string& name) {
    return read_file_if_present(path_of(name));
}

void SaveFolder::write(const std::string& name, const std::string& bytes) {
    const std::string path = path_of(name);
    make_parent_folders(path);
    write_file(path, bytes);
}

void SaveFolder::remove(const std::string& name) {
    const std::string path = path_of(name);
    std::error_code error;
    fs::remove(to_path(path), error);
    if (error) throw FileError(path, "cannot remove: " + error.message());
}

std::vector<std::string> SaveFolder::list(const std::string& folder) {
    const fs::path start = to_path(path_of(folder));
    std::vector<std::string> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(start, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (std::error_code gone; !is_link(path_text(entry->path())) && entry->is_regular_file(gone))
            names.push_back(folder +
                            from_stored_name(path_text(entry->path()).substr(path_text(start).size())));
    }
    std::ranges::sort(names);
    return names;
}

void SaveFolder::with_lock(const std::string& name, const std::function<void()>& work) {
    constexpr std::chrono::seconds patience{5};  // The game stands still meanwhile.
    const std::string path = path_of(name);
    make_parent_folders(path);
    const FileLock lock(path, patience);
    work();
}

}  // namespace mote
