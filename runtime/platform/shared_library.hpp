#pragma once

#include <string>

namespace mote {

// A library such as a libretro core, loaded from a path for as long as this exists. Failures throw FileError.
class SharedLibrary {
public:
    explicit SharedLibrary(std::string path);
    ~SharedLibrary();
    SharedLibrary(const SharedLibrary&) = delete;
    SharedLibrary& operator=(const SharedLibrary&) = delete;

    void* symbol(const char* name) const;

private:
    std::string path_;
    void* handle_;
};

}  // namespace mote
