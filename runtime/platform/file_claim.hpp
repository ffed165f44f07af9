#pragma once

#include <string>

namespace mote {

// Marks a file as in use by this process for as long as it likes. The system lets go when the process ends,
// however it ends.
class FileClaim {
public:
    FileClaim() = default;
    ~FileClaim() { let_go(); }
    FileClaim(const FileClaim&) = delete;
    FileClaim& operator=(const FileClaim&) = delete;

    // Lets go of any other. False if another process has claimed the file, or if it cannot be opened.
    bool take(const std::string& path);
    void let_go();

    // False if the file has been deleted. One that has its name now may be another process's.
    bool is_on_disk() const;

    // Deletes the file, which is at `path`, if it is still there, and lets go.
    void remove(const std::string& path);

private:
    int descriptor_ = -1;
};

}  // namespace mote
