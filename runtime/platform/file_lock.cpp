#include "runtime/platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <thread>

#include "runtime/platform/files.hpp"

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

namespace mote {

FileLock::FileLock(const std::string& path, std::chrono::milliseconds patience) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const std::string folder =
        fs::weakly_canonical(fs::absolute(path, ignored), ignored).parent_path().string();
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!try_lock(folder)) {
        if (std::chrono::steady_clock::now() >= deadline)
            throw FileError(path, "cannot write: another program has locked its folder");
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

// False only if someone else holds the lock. A folder that cannot be locked at all is written without one.
bool FileLock::try_lock(const std::string& folder) {
#ifdef _WIN32
    // Windows cannot lock a folder, so this holds a file that it deletes as the file is closed.
    const std::string name = folder + "/.mote-lock";
    descriptor_ = _sopen(name.c_str(), _O_CREAT | _O_RDWR | _O_TEMPORARY, _SH_DENYRW, _S_IREAD | _S_IWRITE);
    return descriptor_ >= 0 || errno != EACCES;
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
