// Which cart of a zip is played. file_tree.hpp says how a path leads through a zip.
#pragma once

#include <string>
#include <vector>

#include "runtime/session/disk/file_tree.hpp"  // For has_zip_name.

namespace mote {

// Paths, through the zip, of the carts that no other loads, sorted. Never empty: throws FileError with the
// cause.
std::vector<std::string> starting_carts(const std::string& zip_path);

// The cart that a user means by a path: the starting cart of a zip, or else the path itself. If a zip has
// several, it throws a FileError that lists them.
std::string cart_meant_by(const std::string& path);

}  // namespace mote
