#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

// If the file at `path` holds anything but `new_bytes`, copies it to backups/ in `data_folder`, and gives
// the copy's path. Throws FileError if it cannot.
std::optional<std::string> back_up(const std::string& path, std::string_view new_bytes,
                                   const std::string& data_folder);

}  // namespace mote
