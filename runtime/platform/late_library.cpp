#include "runtime/platform/late_library.hpp"

#ifdef __linux__

#include <dlfcn.h>

void* mote::library_function(const char* file, const char* name) {
    void* const library = dlopen(file, RTLD_LAZY);
    void* const function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) throw MissingLibrary(dlerror());
    return function;
}

#endif
