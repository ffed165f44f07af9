// Turns the libretro front end's pads and mouse into the console's input.
#pragma once

#include <libretro.h>

#include <vector>

#include "runtime/console/input.hpp"

namespace mote {

// What each button does, for the front end's menus. It ends with an empty entry.
std::vector<retro_input_descriptor> describe_controls();

Input read_controls(retro_input_state_t state, bool has_mouse);

}  // namespace mote
