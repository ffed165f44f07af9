#pragma once

#include "runtime/console/system.hpp"

namespace mote {

// A random seed and the real date, so that each play is a new game.
Settings settings_of_the_moment();

}  // namespace mote
