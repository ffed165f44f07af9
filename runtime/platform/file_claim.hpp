#pragma once

#include <string>

namespace mote {

// A lock on one file that may be held for a long time, to show that this process is using it. The operating
// system releases it when the process ends, however it ends. For a brief lock around a write, see FileLock.
class FileClaim {
public:
    FileClaim() = default;
    ~FileClaim() { let_go(); }
    FileClaim(const FileClaim&) = delete;
    FileClaim& operator=(const FileClaim&) = delete;

    // Releases any earlier claim, and claims `path`. Returns false if another process has claimed the file,
    // or if it cannot be opened.
    bool take(const std::string& path);
    void let_go();

    // Whether the claimed file still exists. If it was deleted, a new file of the same name does not count,
    // since it may be another process's.
    bool is_on_disk() const;

    // Deletes the claimed file if it still exists, and releases the claim. `path` must be its path.
    void remove(const std::string& path);

private:
    int descriptor_ = -1;
};

}  // namespace mote
