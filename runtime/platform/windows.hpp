// Windows's own header, for this folder's sources alone. Mote's text is UTF-8, and Windows takes UTF-16. The
// calls that take bytes would read them in the code page of the process, which a library cannot choose.
#pragma once

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace mote {

// In both, what is not a character becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

// Opens a file or folder only to ask about it, which hinders no other program. Null on failure.
OwnedHandle open_to_inspect(const std::string& path, DWORD flags = 0);

HANDLE handle_of(int descriptor);

// The errno for one of Windows's errors. EBUSY means that another program has the file open.
int errno_of(DWORD error);

// Virus scanners, indexers and backup programs open each new file for a moment, and so hold up other work on
// it. This repeats `attempt`, which returns an errno or 0, for as long as that is EBUSY, up to two seconds.
int retry_while_busy(const std::function<int()>& attempt);

}  // namespace mote

#endif
