// Shared libraries that are loaded only when they are first called. SDL and libsndfile bring some fifty
// others with them, and loading those takes several times as long as all else in a short headless run.
//
// MOTE_LATE_FUNCTION declares a stand-in with the name of a library's function. Inside our namespace it hides
// the real one, so calls are written as the library's manual has them. A program that then refers to nothing
// in a library is linked without it.
#pragma once

#include <stdexcept>

namespace mote {

// what() names the file, and says why it cannot be loaded.
class MissingLibrary : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The library stays loaded. Throws MissingLibrary.
void* library_function(const char* file, const char* name);

}  // namespace mote

#ifdef __linux__
#define MOTE_LATE_FUNCTION(file, name)                                                               \
    inline constexpr auto name = [](auto... arguments) {                                             \
        static const auto real = reinterpret_cast<decltype(&::name)>(library_function(file, #name)); \
        return real(arguments...);                                                                   \
    }
#else
// Elsewhere the libraries are in no standard place, or are static, so they are linked in the usual way.
#define MOTE_LATE_FUNCTION(file, name) using ::name
#endif
