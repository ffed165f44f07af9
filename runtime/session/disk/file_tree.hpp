// A path may lead through a zip, as games/pack.zip/Pack/main.p8 does. The zip is then a read-only folder,
// and nothing is ever unpacked to the disk.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/platform/file_watcher.hpp"

namespace mote {

class ZipFolder;

bool has_zip_name(std::string_view path);

// The zip file that a path leads through, as the path spells it.
std::optional<std::string> zip_holding(const std::string& path);

// The files that can be reached from one path. If that leads through a zip, they are the zip's, and no other
// path names anything. Otherwise they are the disk's. A tree is for one thread at a time.
class FileTree {
public:
    explicit FileTree(const std::string& path);

    bool is_zip() const { return !zip_path_.empty(); }
    // False for a path that leads out of the zip or, on Windows, to another computer.
    bool reaches(const std::string& path) const;

    // The root that a cart of this tree has, if `root` is asked for. If that is empty, it is the one
    // that the zip names, or else the cart's folder.
    std::string root_for(const std::string& cart_path, const std::string& root) const;

    // The absolute path, with no links in it.
    std::string real_path(const std::string& path) const;
    bool is_inside(const std::string& path, const std::string& folder) const;

    // These find nothing in a zip that is damaged.
    bool is_file(const std::string& path) const;
    bool is_folder(const std::string& path) const;
    // Sorted, so that every host finds the same one first.
    std::vector<std::string> names_in(const std::string& folder) const;
    // Carts are often written on systems that ignore letter case, and with either kind of slash.
    std::string ignoring_case(const std::string& path) const;

    // Throws FileError.
    std::string read(const std::string& path) const;
    // Tells a watcher, unless it is null, of the file on disk that holds `path`.
    void watch(FileWatcher* watcher, const std::string& path) const;

    // The zip, which is opened at the first call and stays as it was then. Throws FileError.
    ZipFolder& zip() const;
    // The size of one of its files, packed or unpacked, whichever is more.
    uint64_t size_in_zip(const std::string& path) const;
    // Has the zip opened afresh.
    void forget();

private:
    std::optional<std::string> member_at(const std::string& path) const;
    const ZipFolder* zip_if_sound() const;

    std::string start_;
    std::string zip_path_;
    std::string real_zip_path_;
    mutable std::shared_ptr<ZipFolder> zip_;
};

// Whether there is such a file, on the disk or in a zip.
bool is_game_file(const std::string& path);
// Reads it. Throws FileError.
std::string read_game_file(const std::string& path);

// Call before writing at a path. Throws FileError if it is a zip, or leads through one.
void refuse_writing_in_zip(const std::string& path);

}  // namespace mote
