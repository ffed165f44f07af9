#include "runtime/platform/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "runtime/base/file_names.hpp"
#include "runtime/platform/file_info.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows.hpp"

#ifndef _WIN32
#include <sys/file.h>
#endif

namespace mote {

FileLock::FileLock(const std::string& path, std::chrono::milliseconds patience) {
    const std::string folder = folder_of(canonical_path(path));
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!try_lock(folder)) {
        if (std::chrono::steady_clock::now() >= deadline)
            throw FileError(path, "cannot write: another program has locked its folder");
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

FileLock::~FileLock() {
#ifdef _WIN32
    if (descriptor_ >= 0) CloseHandle(LongToHandle(descriptor_));
#else
    if (descriptor_ >= 0) close(descriptor_);
#endif
}

// False only if someone else holds the lock. A folder that cannot be locked at all is written without one.
bool FileLock::try_lock(const std::string& folder) {
#ifdef _WIN32
    // Windows cannot lock a folder. The lock is a named object, which lasts while its maker has it open.
    const auto info = file_info(folder);
    if (!info) return true;
    const std::string name = fmt::format("Global\\mote-lock-{:x}-{:x}", info->disk, info->number);
    OwnedHandle object(CreateMutexW(nullptr, FALSE, to_wide(name).c_str()));
    const DWORD error = GetLastError();
    if (error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED) return false;
    if (object) descriptor_ = HandleToLong(object.release());
    return true;
#else
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return true;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        return false;
    }
    descriptor_ = descriptor;
    return true;
#endif
}

}  // namespace mote
