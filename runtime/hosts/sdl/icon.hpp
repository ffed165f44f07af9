#pragma once

#include "runtime/hosts/sdl/sdl.hpp"

namespace mote {

// Gives the window the picture that is also in packaging/mote.svg.
void set_icon(SDL_Window* window);

}  // namespace mote
