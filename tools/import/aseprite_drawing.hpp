#pragma once

#include "tools/import/aseprite_file.hpp"

namespace mote::aseprite {

// Draws the visible layers of each frame over one another. Throws BadData.
Animation draw_frames(const File& file);

}  // namespace mote::aseprite
