#include "mote/editing/backup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>
#include <vector>

#include "mote/cart/text.hpp"
#include "mote/host/file_lock.hpp"
#include "mote/host/files.hpp"

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

std::string backup_name(const std::string& cart, int number) {
    return cart + (number == 1 ? "" : "." + std::to_string(number)) + ".unsaved";
}

// The newest first.
std::vector<std::string> backups_of(const std::string& cart_path) {
    const std::string cart = fs::path(cart_path).filename().string();
    std::vector<std::pair<fs::file_time_type, std::string>> found;
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(fs::absolute(cart_path, ignored).parent_path(), ignored)) {
        const fs::path name = entry.path().filename();
        const std::string suffix = name.stem().extension().string();
        const int number = suffix.empty() ? 1 : parse_count(suffix.substr(1)).value_or(1);
        if (name == backup_name(cart, number) && entry.is_regular_file(ignored))
            found.emplace_back(entry.last_write_time(ignored), backup_name(cart_path, number));
    }
    std::ranges::sort(found, std::greater());
    std::vector<std::string> paths(found.size());
    std::ranges::transform(found, paths.begin(), [](const auto& each) { return each.second; });
    return paths;
}

}  // namespace

// A write replaces the file, and so must lock it anew. The folder's lock keeps other editors out of that gap.
bool Backup::adopt() {
    if (backups_of(cart_path_).empty()) return false;
    const FileLock lock(cart_path_);
    for (const std::string& path : backups_of(cart_path_)) {
        if (!try_lock(path)) continue;
        path_ = path;
        return true;
    }
    return false;
}

std::string Backup::read() const {
    // It may be twice the size that read_file allows.
    std::ostringstream stream;
    stream << std::ifstream(path_, std::ios::binary).rdbuf();
    return stream.str();
}

void Backup::write(std::string_view bytes, std::chrono::milliseconds patience) {
    const FileLock lock(cart_path_, patience);
    std::string path = is_on_disk() ? path_ : "";
    std::error_code ignored;
    for (int number = 1; path.empty(); ++number) {
        if (!fs::is_regular_file(backup_name(cart_path_, number), ignored))
            path = backup_name(cart_path_, number);
    }
    unlock();  // Windows cannot replace a file that is open.
    try {
        write_file(path, bytes);
    } catch (const FileError&) {
        if (path == path_) try_lock(path);
        throw;
    }
    try_lock(path);
    path_ = path;
}

void Backup::remove() {
    if (is_on_disk()) {
#ifdef _WIN32
        unlock();
#endif
        std::remove(path_.c_str());
    }
    unlock();
    path_.clear();
}

// If the file has been deleted from outside, one with its name may be another editor's.
bool Backup::is_on_disk() const {
    struct stat status {};
    return fstat(descriptor_, &status) == 0 && status.st_nlink > 0;
}

// False if another editor holds the file, or if it cannot be opened.
bool Backup::try_lock(const std::string& path) {
    unlock();
#ifdef _WIN32
    descriptor_ = _sopen(path.c_str(), _O_RDWR, _SH_DENYWR);
#else
    descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) unlock();
#endif
    return descriptor_ >= 0;
}

void Backup::unlock() {
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

}  // namespace mote::editor
