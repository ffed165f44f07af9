// Compares the speed of Mote's libretro core with that of another core, the peer.
#pragma once

#include <string>
#include <vector>

#include "tools/dev/benchmark/trial.hpp"

namespace mote {

// Runs each cart on the two cores in turn, and prints a table. A folder stands for all the carts under it.
// Returns false if no cart could be compared. With `needs_checksums`, each cart must print a checksum, and it
// also returns false if any cart had to be left out.
bool compare(const std::string& ours, const std::string& peer, const std::vector<std::string>& paths,
             const Plan& plan, bool needs_checksums);

}  // namespace mote
