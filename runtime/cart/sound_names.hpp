// What to say when a name is none of a cart's sounds or songs.
#pragma once

#include <string>
#include <string_view>

#include "runtime/machine/assets.hpp"

namespace mote {

// These offer the nearest name. Sounds and samples share one set of names.
std::string no_such_sound(std::string_view name, const Assets& assets);
std::string no_such_song(std::string_view name, const Assets& assets);

}  // namespace mote
