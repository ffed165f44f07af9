// The files that mote new writes, made from the templates in starter/.
#pragma once

#include <string>
#include <vector>

namespace mote {

struct ProjectFile {
    std::string name;  // From the project's folder.
    std::string bytes;
    std::string_view purpose;
    bool is_optional = false;  // It is left out if the folder has one already.
};

// The files of a new game, whose cart is NAME.cart. The name must need no escapes in a Lua string.
std::vector<ProjectFile> starter_project(const std::string& name);

}  // namespace mote
