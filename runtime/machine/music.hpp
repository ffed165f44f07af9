// The clock of the music. audio.hpp has the calls that start and stop it.
#pragma once

#include "runtime/machine/assets.hpp"
#include "runtime/machine/machine.hpp"

namespace mote {

// Counts a tick that has been played: moves a fade on, and changes pattern when one ends.
void advance_music(Machine& m, const Assets& assets);

}  // namespace mote
