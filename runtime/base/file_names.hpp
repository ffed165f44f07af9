// Paths and file names as plain text. Nothing here looks at a disk.
#pragma once

#include <string>
#include <string_view>

namespace mote {

// The folder part of a path, with its final slash. It is empty if the path has no folder.
std::string folder_of(std::string_view path);
std::string without_folder(std::string_view path);

// A cart's file name in lower case, without its folder or extensions.
std::string stem_of(std::string_view path);

// The path with forward slashes, and with "." and ".." resolved. A ".." that leads above the start stays.
std::string normal_path(std::string_view path);

// `path` as seen from `folder`. Both must be absolute, or relative to the same folder.
std::string relative_path(std::string_view folder, std::string_view path);

// A name that is safe as one part of a path, whatever a cart gave. Letters of any script are kept.
std::string safe_file_name(std::string_view name);

}  // namespace mote
