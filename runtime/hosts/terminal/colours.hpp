// The colours that a terminal has.
#pragma once

#include <cstdint>
#include <string_view>

namespace mote {

enum class ColourDepth { indexed, direct };  // 256 of them, or 24 bits.

// From the environment variables of these names.
ColourDepth colour_depth(std::string_view term, std::string_view colorterm);

// One of the 256 for 0xRRGGBB. No two of the console's colours share one.
int colour_index(uint32_t colour);

}  // namespace mote
