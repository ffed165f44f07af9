// Moves the music from pattern to pattern. audio.hpp has the calls that start and stop it.
#pragma once

#include "runtime/machine/assets.hpp"
#include "runtime/machine/machine.hpp"

namespace mote {

// Call after each tick. It moves any fade on, and starts the next pattern when one ends.
void advance_music(Machine& m, const Assets& assets);

}  // namespace mote
