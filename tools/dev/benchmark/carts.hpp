#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mote {

// The carts in order of name. A folder stands for all the carts under it.
std::vector<std::filesystem::path> carts_in(const std::vector<std::string>& paths);

}  // namespace mote
