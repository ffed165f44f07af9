// A temporary file that holds the next version of a target file, and replaces it only when it is complete.
//
// On Linux the draft has no name while it is written, so a killed process leaves nothing behind. Elsewhere,
// and for the moment before the rename, it is called TARGET.mote-N.tmp. Its writer keeps it locked. So a
// draft that is not locked was left by a killed process, and the next writer of that target removes it.
#pragma once

#include <string>

namespace mote {

// The functions of this class throw std::system_error.
class DraftFile {
public:
    enum class Naming { when_whole, at_once };

    explicit DraftFile(std::string target, Naming naming = Naming::when_whole);
    ~DraftFile();  // Removes the draft, unless it has replaced the target.
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    int descriptor() const { return descriptor_; }

    // Syncs the draft to the disk, and renames it over the target.
    void replace_target();

private:
    bool open_nameless();
    bool try_name(const std::string& name);
    void take_name();

    std::string target_;
    std::string name_;  // Empty while it has none.
    int descriptor_ = -1;
};

}  // namespace mote
