// Finds how many colours a terminal has, and maps the console's colours to a 256-colour one.
#pragma once

#include <cstdint>
#include <string_view>

namespace mote {

enum class ColourDepth { indexed, direct };  // 256 colours, or 24-bit colour.

// Guesses the depth from the values of the environment variables TERM and COLORTERM.
ColourDepth colour_depth(std::string_view term, std::string_view colorterm);

// The terminal's colour number for 0xRRGGBB. No two of the console's colours get the same number.
int colour_index(uint32_t colour);

}  // namespace mote
