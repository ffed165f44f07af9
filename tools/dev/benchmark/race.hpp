// Times two cores on one cart. A shared machine changes speed from second to second, so a core that is timed
// after another can seem a third faster or slower than it is. Here both run at once on one processor, which
// hands each a few milliseconds in turn, and the faster starts again until the slower is done. Whatever slows
// the machine then slows both alike.
#pragma once

#include <array>
#include <string>

#include "tools/dev/benchmark/trial.hpp"

namespace mote {

// Goes on until each core has made `runs` runs, or either has a fault. Returns the last trial of each, with
// the mean time of them all.
std::array<Trial, 2> race(const std::array<std::string, 2>& cores, const std::string& cart, const Plan& plan,
                          int runs);

}  // namespace mote
