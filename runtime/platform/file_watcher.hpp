#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace mote {

// Finds out by polling when files have been saved. It goes by name, so an editor may save by renaming, and a
// file need not exist yet.
class FileWatcher {
public:
    // Call before reading the file, so that a save in between is not missed.
    void watch(const std::string& path);

    // Returns the files that have changed. A change is reported once two polls in a row have seen the same,
    // so that a half-written file is not read. A missing or empty file is reported only after many polls,
    // since editors remove a file just before they write it.
    std::vector<std::string> poll();

    // Calls `write`, and does not report what that does to the file. An earlier save is still reported.
    void overlook(const std::string& path, const std::function<void()>& write);

private:
    struct Stamp {
        int64_t time = 0;
        int64_t size = -1;  // Negative if there is no file.
        uint64_t inode = 0;

        bool operator==(const Stamp&) const = default;
    };

    struct File {
        Stamp told;
        Stamp seen;
        int looks = 0;  // How many polls in a row have found `seen`.
    };

    static Stamp stamp_of(const std::string& path);

    std::map<std::string, File> files_;
};

}  // namespace mote
