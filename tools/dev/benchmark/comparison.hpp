#pragma once

#include <string>
#include <vector>

#include "tools/dev/benchmark/trial.hpp"

namespace mote {

// Runs each cart on the two cores in turn, and prints a table. A folder stands for all the carts under it.
// With `needs_checksums`, each cart must print one, and false says that some cart did not count.
bool compare(const std::string& ours, const std::string& peer, const std::vector<std::string>& paths,
             const Plan& plan, bool needs_checksums);

}  // namespace mote
