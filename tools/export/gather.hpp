// Puts the files of a game into a bundle.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "runtime/session/bundle.hpp"

namespace mote {

struct Gathered {
    Bundle bundle;
    std::set<std::string> guessed;      // Paths in the bundle that only a computed name may need.
    std::vector<std::string> warnings;  // As mote check words them.
};

// Takes only what the running cart could read. `extra_files` are to go in whatever the code says.
// Throws CartError for a broken file that is surely needed, and FileError for one that cannot be had.
Gathered gather(const std::string& cart_path, const std::string& root,
                const std::vector<std::string>& extra_files = {});

// A line for each file in the bundle, the included ones too.
std::string list_of(const Gathered& gathered);

}  // namespace mote
