#pragma once

#include <chrono>
#include <string>

namespace mote {

// Keeps other Motes from changing a file while this one reads it, changes it and writes it back. The system
// lets go of it if the process dies, and it leaves nothing on the disk.
//
// It is the file's folder that is locked, since the file may not exist yet, and each write replaces it. So
// hold only one lock at a time, and briefly.
class FileLock {
public:
    // Throws FileError if another process still holds the lock when `patience` has run out.
    explicit FileLock(const std::string& path, std::chrono::milliseconds patience = std::chrono::minutes(2));
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    bool try_lock(const std::string& folder);

    int descriptor_ = -1;
};

}  // namespace mote
