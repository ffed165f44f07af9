#pragma once

#include <string_view>

#include "tools/import/animation.hpp"

namespace mote {

bool is_gif(std::string_view bytes);

// The frames as a browser shows them. Throws BadData.
Animation decode_gif(std::string_view bytes);

}  // namespace mote
