#pragma once

#include "runtime/console/console_state.hpp"

namespace mote {

// A random seed and the real date, so that each play is a new game.
Settings live_settings();

}  // namespace mote
