#pragma once

#include <vector>

#include "runtime/console/console.hpp"

namespace mote {

// As print_effects, but standard output is as PICO-8 has it under -x, since scripts read that: "INFO: " comes
// before each printh, and an error is told there too.
void print_as_pico8(const std::vector<Event>& effects, const Console& console);

}  // namespace mote
