// Drawing for what a host lays over the console's picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/machine/geometry.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// What falls outside the picture is left out.
void fill_area(Picture& picture, Rect area, uint8_t colour);
// The same without its four corners.
void fill_rounded(Picture& picture, Rect area, uint8_t colour);
void draw_text(Picture& picture, std::string_view p8scii, Point at, uint8_t colour);
void draw_half_size(Picture& picture, const Picture& source, Point at);
void darken(Picture& picture);

// Any text as lines of narrow glyphs, broken at spaces where it can be.
std::vector<std::string> wrap_text(std::string_view utf8, size_t columns, size_t most_lines);

}  // namespace mote
