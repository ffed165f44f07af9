// A file's next version, while it is being written.
//
// On Linux it has no name until it is whole, so a kill leaves nothing behind. Elsewhere, and for the moment
// before the rename, it is TARGET.mote-N.tmp. Its writer keeps it locked, so a draft that is not locked was
// left by a kill, and the next writer of that target removes it.
#pragma once

#include <string>

namespace mote {

// Its functions throw std::system_error.
class DraftFile {
public:
    enum class Naming { when_whole, at_once };

    explicit DraftFile(std::string target, Naming naming = Naming::when_whole);
    ~DraftFile();  // Removes it, unless it has replaced the target.
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    int descriptor() const { return descriptor_; }

    // Syncs it, and renames it over the target.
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
