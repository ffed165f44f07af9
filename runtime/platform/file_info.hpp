#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace mote {

// What stat tells of a file. Windows's own stat gives no numbers or links, and times only to the second.
struct FileInfo {
    uint64_t disk = 0;
    uint64_t number = 0;  // With `disk`, this is the same under each of the file's names.
    int64_t time = 0;     // Of the last write, in the system's own units.
    int64_t size = 0;
    uint64_t names = 0;  // How many hard links it has.

    bool operator==(const FileInfo&) const = default;
};

// Follows links. Nothing if there is no such file. /dev/stdin and its like work on Windows too.
std::optional<FileInfo> file_info(const std::string& path);

}  // namespace mote
