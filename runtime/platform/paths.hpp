// Paths as the system sees them. In Mote a path is UTF-8 with forward slashes, on Windows too, so that
// messages, recordings and states are the same everywhere.
//
// Use these in place of their like in std::filesystem. With MinGW, that library knows of no links, and
// loses the second slash of //server/share. GCC 12.2's also takes a std::string for Latin-1, so text must
// always go through to_path on its way there.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mote {

// A path from a user or another program, in Mote's form.
std::string with_slashes(std::string path);

std::filesystem::path to_path(std::string_view text);
std::string path_text(const std::filesystem::path& path);

// The path with "." and ".." resolved by its words alone.
std::string tidy_path(const std::filesystem::path& path);

// An empty path is the current folder.
std::string absolute_path(const std::string& path);
// The absolute path, with no links in as much of it as exists.
std::string canonical_path(const std::string& path);

// Whether this is a symbolic link, or one of Windows's junctions.
bool is_link(const std::string& path);

// Windows finds a file by a name in any case. This gives the path with its last part as the disk spells it.
std::string spelt_as_on_disk(const std::string& path);

// The //server/share with which a path starts on Windows, or else nothing. Merely to look at such a path
// makes Windows log in to that server.
std::string network_share_of(const std::string& path);

}  // namespace mote
