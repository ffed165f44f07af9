#include "runtime/platform/shared_library.hpp"

#include <system_error>
#include <utility>

#include "runtime/base/file_error.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows.hpp"

#ifndef _WIN32
#include <dlfcn.h>
#endif

namespace mote {

SharedLibrary::SharedLibrary(std::string path) : path_(std::move(path)) {
#ifdef _WIN32
    handle_ = LoadLibraryW(to_path(absolute_path(path_)).make_preferred().c_str());
    if (handle_ == nullptr) throw FileError(path_, std::system_category().message(GetLastError()));
#else
    handle_ = dlopen(absolute_path(path_).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle_ == nullptr) throw FileError(path_, dlerror());
#endif
}

SharedLibrary::~SharedLibrary() {
#ifdef _WIN32
    FreeLibrary(static_cast<HMODULE>(handle_));
#else
    dlclose(handle_);
#endif
}

void* SharedLibrary::symbol(const char* name) const {
#ifdef _WIN32
    void* const address = reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
#else
    void* const address = dlsym(handle_, name);
#endif
    if (address == nullptr) throw FileError(path_, std::string("the library has no ") + name);
    return address;
}

}  // namespace mote
