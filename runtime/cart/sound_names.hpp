// The error messages for a name that is none of a cart's sounds or songs. Each suggests the nearest name.
#pragma once

#include <string>
#include <string_view>

#include "runtime/machine/assets.hpp"

namespace mote {

// Samples count as sounds here, since the two share one set of names.
std::string no_such_sound(std::string_view name, const Assets& assets);
std::string no_such_song(std::string_view name, const Assets& assets);

}  // namespace mote
