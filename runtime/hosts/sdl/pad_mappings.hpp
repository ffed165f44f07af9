// SDL's mappings, which say where on a pad each of a joystick's numbered buttons is.
#pragma once

#include <string>

#include "runtime/hosts/sdl/sdl.hpp"

namespace mote {

// Reads gamecontrollerdb.txt and then sdl_controllers.txt, so that the player's own lines win. A line that is
// wrong is named on standard error.
void read_pad_mappings(const std::string& folder);

// Maps a joystick as most are laid out: the first two axes and the hat are the directions, the first buttons
// are A, B, X and Y, and the tenth or else the last is Start.
void give_plain_mapping(int device_index);
bool has_plain_mapping(SDL_GameController* controller);

}  // namespace mote
