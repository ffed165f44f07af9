#include "runtime/platform/draft_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/file.h>
#endif

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

std::string draft_name(const std::string& target, int number) {
    return fmt::format("{}.mote-{}.tmp", target, number);
}

#ifdef _WIN32

// No other program may delete or rename a file that is opened so, which is the lock.
int create_draft(const std::string& name) {
    const HANDLE file = CreateFileW(to_wide(name).c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES | DELETE,
                                    FILE_SHARE_READ, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file != INVALID_HANDLE_VALUE) return _open_osfhandle(reinterpret_cast<intptr_t>(file), O_WRONLY);
    errno = errno_of(GetLastError());
    if (errno != EEXIST) throw_errno();
    return -1;
}

void remove_if_abandoned(const std::string& name) {
    DeleteFileW(to_wide(name).c_str());
}

void remove_draft(int descriptor, const std::string& /*name*/) {
    FILE_DISPOSITION_INFO removal{TRUE};
    SetFileInformationByHandle(handle_of(descriptor), FileDispositionInfo, &removal, sizeof removal);
}

bool sync_draft(int descriptor) {
    return _commit(descriptor) == 0;
}

// It is renamed by its handle, so that it stays locked while it waits for the target to be closed.
void rename_draft(int descriptor, const std::string& /*name*/, const std::string& target) {
    const std::wstring path = to_path(absolute_path(target)).make_preferred().native();
    const size_t path_size = path.size() * sizeof(wchar_t);
    std::vector<char> request(sizeof(FILE_RENAME_INFO) + path_size);
    auto& rename = *reinterpret_cast<FILE_RENAME_INFO*>(request.data());
    rename.ReplaceIfExists = TRUE;
    rename.FileNameLength = static_cast<DWORD>(path_size);
    std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), path.data(), path_size);
    errno = retry_while_busy([&] {
        const auto size = static_cast<DWORD>(request.size());
        if (SetFileInformationByHandle(handle_of(descriptor), FileRenameInfo, &rename, size)) return 0;
        // Windows gives this error for a target that is open.
        return GetLastError() == ERROR_ACCESS_DENIED ? EBUSY : errno_of(GetLastError());
    });
    if (errno != 0) throw_errno();
}

#else

constexpr int writing = O_WRONLY | O_CLOEXEC;
constexpr int usual_permissions = 0666;

bool has_name(int descriptor, const std::string& name) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && lstat(name.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// False if another writer took the new draft for an abandoned one before it could be locked.
bool lock_draft(int descriptor, const std::string& name) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) return errno != EWOULDBLOCK;
    return has_name(descriptor, name);
}

// Negative if another draft has the name.
int create_draft(const std::string& name) {
    const int descriptor = open(name.c_str(), writing | O_CREAT | O_EXCL, usual_permissions);
    if (descriptor < 0 && errno != EEXIST) throw_errno();
    if (descriptor < 0 || lock_draft(descriptor, name)) return descriptor;
    close(descriptor);
    return -1;
}

void remove_draft(int /*descriptor*/, const std::string& name) {
    unlink(name.c_str());
}

void rename_draft(int /*descriptor*/, const std::string& name, const std::string& target) {
    fs::rename(name, target);
}

void remove_if_abandoned(const std::string& name) {
    const int descriptor = open(name.c_str(), writing | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && has_name(descriptor, name)) unlink(name.c_str());
    close(descriptor);
}

bool sync_draft(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

#endif

}  // namespace

DraftFile::DraftFile(std::string target, Naming naming) : target_(std::move(target)) {
    std::error_code missing;
    for (int number = 0; fs::exists(to_path(draft_name(target_, number)), missing); ++number)
        remove_if_abandoned(draft_name(target_, number));

    if (naming == Naming::at_once || !open_nameless()) take_name();
#ifndef _WIN32
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & 07777);
#endif
}

DraftFile::~DraftFile() {
    // Remove before closing, since another draft may take the name once the lock is gone.
    if (!name_.empty()) remove_draft(descriptor_, name_);
    if (descriptor_ >= 0) close(descriptor_);
}

bool DraftFile::open_nameless() {
#ifdef O_TMPFILE
    // A nameless file gets its name later through /proc, so that must exist. A name that is too long must
    // fail now, and not after a long run.
    const bool is_too_long = access(draft_name(target_, 0).c_str(), F_OK) != 0 && errno == ENAMETOOLONG;
    if (is_too_long || target_.empty() || access("/proc/self/fd", F_OK) != 0) return false;
    descriptor_ =
        open((fs::path(target_).parent_path() / ".").c_str(), O_TMPFILE | writing, usual_permissions);
    if (descriptor_ >= 0) flock(descriptor_, LOCK_EX | LOCK_NB);
#endif
    return descriptor_ >= 0;
}

// False if another draft has the name.
bool DraftFile::try_name(const std::string& name) {
#ifdef O_TMPFILE
    if (descriptor_ >= 0) {
        const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
        if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) return true;
        if (errno != EEXIST) throw_errno();
        return false;
    }
#endif
    descriptor_ = create_draft(name);
    return descriptor_ >= 0;
}

void DraftFile::take_name() {
    int number = 0;
    while (!try_name(draft_name(target_, number))) ++number;
    name_ = draft_name(target_, number);
}

void DraftFile::replace_target() {
    if (!sync_draft(descriptor_)) throw_errno();
    if (name_.empty()) take_name();
    rename_draft(descriptor_, name_, target_);
    name_.clear();
    close(std::exchange(descriptor_, -1));  // Until then, Windows lets no other program read the target.
}

}  // namespace mote
