// Puts the files of a game into a bundle. It takes only those that the code or the author names, since any
// other file may be unfinished work.
#pragma once

#include <string>
#include <vector>

#include "runtime/session/bundle.hpp"
#include "tools/check/game_files.hpp"

namespace mote {

// A file that was left out, though `ls` might list it or a computed name might mean it.
struct Candidate {
    std::string path;           // As the user would give it.
    bool is_suggested = false;  // The code's strings point to it, or the game loads what it lists.
};

struct Gathered {
    Bundle bundle;
    GameFiles files;                    // The same files, as they are on the disk.
    std::vector<Candidate> candidates;  // The suggested ones come first.
    std::vector<std::string> warnings;  // Worded as `mote check` words them.
};

// Collects the files that the game's code names, and `extra_files` whatever the code says. Throws CartError
// if one is broken, and FileError if it cannot be read.
Gathered gather(const std::string& cart_path, const std::string& root,
                const std::vector<std::string>& extra_files = {});

// A line for each file in the bundle, the included ones too.
std::string list_of(const Gathered& gathered);

}  // namespace mote
