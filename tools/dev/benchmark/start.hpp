// Compares how long two builds of `mote` take to start, run one frame headless, and exit.
#pragma once

#include <string>
#include <vector>

namespace mote {

// Prints a table, with a row for each cart. Returns false if either program fails.
bool compare_starts(const std::string& ours, const std::string& peer, const std::vector<std::string>& paths);

}  // namespace mote
