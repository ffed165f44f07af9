#include "runtime/platform/file_info.hpp"

#include <sys/stat.h>

#include <cstdio>

#include "runtime/platform/windows.hpp"

namespace mote {

#ifdef _WIN32

namespace {

std::optional<FileInfo> info_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION info{};
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info)) return std::nullopt;
    const auto whole = [](DWORD high, DWORD low) { return uint64_t{high} << 32 | low; };
    const FILETIME time = info.ftLastWriteTime;
    return FileInfo{.disk = info.dwVolumeSerialNumber,
                    .number = whole(info.nFileIndexHigh, info.nFileIndexLow),
                    .time = static_cast<int64_t>(whole(time.dwHighDateTime, time.dwLowDateTime)),
                    .size = static_cast<int64_t>(whole(info.nFileSizeHigh, info.nFileSizeLow)),
                    .names = info.nNumberOfLinks};
}

}  // namespace

std::optional<FileInfo> file_info(const std::string& path) {
    if (path == "/dev/stdin") return info_of(handle_of(fileno(stdin)));
    if (path == "/dev/stdout") return info_of(handle_of(fileno(stdout)));
    if (path == "/dev/stderr") return info_of(handle_of(fileno(stderr)));
    const OwnedHandle file = open_to_inspect(path);
    return file ? info_of(file.get()) : std::nullopt;
}

#else

std::optional<FileInfo> file_info(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
#ifdef __APPLE__
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    return FileInfo{.disk = static_cast<uint64_t>(status.st_dev),
                    .number = status.st_ino,
                    .time = static_cast<int64_t>(time.tv_sec * uint64_t{1'000'000'000} + time.tv_nsec),
                    .size = status.st_size,
                    .names = status.st_nlink};
}

#endif

}  // namespace mote
