#include "runtime/platform/file_claim.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows.hpp"

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

namespace mote {

bool FileClaim::take(const std::string& path) {
    let_go();
#ifdef _WIN32
    descriptor_ = _wsopen(to_wide(path).c_str(), _O_RDWR | _O_NOINHERIT, _SH_DENYWR);
#else
    descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) let_go();
#endif
    return descriptor_ >= 0;
}

void FileClaim::let_go() {
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

bool FileClaim::is_on_disk() const {
    struct stat status{};
    return fstat(descriptor_, &status) == 0 && status.st_nlink > 0;
}

void FileClaim::remove(const std::string& path) {
    if (is_on_disk()) {
#ifdef _WIN32
        let_go();  // Windows cannot delete a file that is open.
#endif
        std::error_code ignored;
        std::filesystem::remove(to_path(path), ignored);
    }
    let_go();
}

}  // namespace mote
