// The square pictures that stand for a program.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/machine/assets.hpp"

namespace mote {

// The picture that is also in packaging/mote.svg.
Bitmap mote_icon();

// An icon at any size, row by row, as 0xAARRGGBB. Each pixel is the average of what it covers.
std::vector<uint32_t> icon_pixels(const Bitmap& icon, int side);

}  // namespace mote
