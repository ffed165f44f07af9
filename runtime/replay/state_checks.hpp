#pragma once

#include "runtime/console/console_state.hpp"

namespace mote {

// Makes sure of all that the console takes on trust in a state that has been read from a stranger's bytes,
// and in the carts and saves that it holds. Throws BadData.
void check_state(const ConsoleState& state);

}  // namespace mote
