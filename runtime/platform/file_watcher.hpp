#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mote {

// Tells when files have been saved, by looking at them whenever it is asked. It goes by name, so an editor
// may save by renaming, and a file need not exist yet.
class FileWatcher {
public:
    // Call before reading the file, so that a save in between is not missed.
    void watch(const std::string& path);

    // The files that have changed. A save is told once it has looked the same twice running, and a file
    // that is gone only after a while, since editors remove a file just before they write it.
    std::vector<std::string> poll();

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
        int looks = 0;  // How often it has been seen so.
    };

    static Stamp stamp_of(const std::string& path);

    std::map<std::string, File> files_;
};

}  // namespace mote
