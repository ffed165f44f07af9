// The names that Windows does not give to files. It takes aux.txt for a device, a:b for a hidden stream of
// the file a, and "a." for a.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

// Why Windows cannot have a file of this name, which has no folder. The answer is the same on every system.
std::optional<std::string> windows_objection_to(std::string_view name);

// Why this system cannot have a file at this path. Only Windows ever objects.
std::optional<std::string> objection_to(const std::string& path);

// For a relative path in the save folder, whose names carts choose. On Windows, a ~ goes before a device's
// name and after a final dot or space. No name from a cart has a ~ of its own.
std::string to_stored_name(const std::string& path);
std::string from_stored_name(const std::string& path);

}  // namespace mote
