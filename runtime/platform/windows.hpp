// Windows's own header, for this folder's sources alone. Mote's text is UTF-8, and Windows takes UTF-16. The
// calls that take bytes would read them in the code page of the process, which a library cannot choose.
#pragma once

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>

namespace mote {

// In both, what is not a character becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

}  // namespace mote

#endif
