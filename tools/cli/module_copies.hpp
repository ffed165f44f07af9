// The modules that a cart needs beside it when it is converted into another folder.
#pragma once

#include <string>
#include <vector>

#include "tools/check/game_files.hpp"

namespace mote {

struct ModuleCopy {
    std::string path;  // Where the new cart will look for it.
    std::string bytes;
};

// Throws if one would lie outside the folder of `output`, or replace code that is not that cart's.
std::vector<ModuleCopy> module_copies(const Cart& cart, const GameFiles& game, const std::string& output);

}  // namespace mote
