// Puts the files of a game into a bundle.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "runtime/session/bundle.hpp"

namespace mote {

struct Gathered {
    Bundle bundle;
    // Files that are in the bundle only in case a name computed at run time means them.
    std::set<std::string> guessed;
    std::vector<std::string> warnings;  // Worded as `mote check` words them.
};

// Collects the carts and modules that the game could read as it runs, and `extra_files` whatever the code
// says. Throws CartError if a file that is surely needed is broken, and FileError if it cannot be read.
Gathered gather(const std::string& cart_path, const std::string& root,
                const std::vector<std::string>& extra_files = {});

// A line for each file in the bundle, the included ones too.
std::string list_of(const Gathered& gathered);

}  // namespace mote
