// The built-in font: a small bitmap for each of the 240 characters that can be printed.
#pragma once

#include <array>
#include <cstdint>

namespace mote {

// Eight rows from the top, the first in the lowest byte. Bit 0 of a row is its leftmost pixel.
using GlyphBits = uint64_t;

constexpr int first_glyph = 16;        // Lower codes are commands.
constexpr int first_wide_glyph = 128;  // From here on, glyphs are twice as wide.

// The built-in font's cell, with its blank last column and row.
constexpr int glyph_width = 4;
constexpr int glyph_height = 6;

extern const std::array<GlyphBits, 256> built_in_font;

}  // namespace mote
