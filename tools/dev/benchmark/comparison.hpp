// Compares the speed of Mote's libretro core with that of another core, the peer.
#pragma once

#include <string>
#include <vector>

#include "tools/dev/benchmark/trial.hpp"

namespace mote {

struct Comparison {
    std::string ours;
    std::string peer;
    std::vector<std::string> paths;  // A folder stands for all the carts under it.
    Plan plan;
    int runs = 5;
    size_t heaviest = 0;  // If not 0, only this many carts count: those that take our core longest.
    bool needs_checksums = false;
    bool needs_identical_frames = false;
};

// Prints a table. Returns false if no cart could be compared, or if one lacks what the comparison needs.
bool compare(const Comparison& comparison);

}  // namespace mote
