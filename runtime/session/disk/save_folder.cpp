#include "runtime/session/disk/save_folder.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"

namespace mote {

namespace fs = std::filesystem;

std::string SaveFolder::path_of(const std::string& name) const {
    fs::path path = path_;
    // People link cdata to PICO-8's own. Under these three, a cart chooses more of the name.
    bool may_be_link =
        !name.starts_with("carts/") && !name.starts_with("cstore/") && !name.starts_with("states/");
    for (const fs::path& part : fs::path(name)) {
        path /= part;
        if (std::error_code missing; !may_be_link && fs::is_symlink(path, missing))
            throw FileError(path.string(), "this is a link, and a cart's files may not be");
        may_be_link = false;
    }
    return path_ + "/" + name;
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
    fs::remove(path, error);
    if (error) throw FileError(path, "cannot remove: " + error.message());
}

std::vector<std::string> SaveFolder::list(const std::string& folder) {
    const fs::path start = path_of(folder);
    std::vector<std::string> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(start, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (std::error_code gone; !entry->is_symlink(gone) && entry->is_regular_file(gone))
            names.push_back(folder + entry->path().generic_string().substr(start.generic_string().size()));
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
