// Drawing for the host's own screens, and for what it lays over the console's picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/machine/font.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

namespace colour {
constexpr uint8_t black = 0, navy = 1, plum = 2, grey = 5, silver = 6, white = 7, red = 8, orange = 9,
                  yellow = 10, green = 11, blue = 12, lavender = 13, pink = 14, night = 17, rust = 4;
}  // namespace colour

constexpr int line_pitch = glyph_height + 1;  // From one line of text to the next.

// What falls outside the picture is left out.
void fill_area(Picture& picture, Rect area, uint8_t shade);
// The same without its four corners.
void fill_rounded(Picture& picture, Rect area, uint8_t shade);
// Rows of text, with "|" between them, in which "#" is a dot.
void draw_icon(Picture& picture, std::string_view rows, Point at, uint8_t shade);
// `area` is a square that is smaller than the picture.
void draw_shrunk(Picture& picture, const Picture& source, Rect area);
void darken(Picture& picture);

constexpr Rect grown(Rect area, int by) {
    return {area.left - by, area.top - by, area.right + by, area.bottom + by};
}

// These take P8SCII, such as wrap_text and one_line give.
int text_width(std::string_view text);
void draw_text(Picture& picture, std::string_view text, Point at, uint8_t shade);
void draw_centred(Picture& picture, std::string_view text, Point top_middle, uint8_t shade);
void draw_from_right(Picture& picture, std::string_view text, Point top_right, uint8_t shade);

// Any text in the font's narrow letters, one for each character, without accents.
std::string plain_letters(std::string_view utf8);
// The same as lines, broken at spaces where it can be.
std::vector<std::string> wrap_text(std::string_view utf8, size_t columns, size_t most_lines);
// The same as one line, which ends in dots if it had to be cut.
std::string one_line(std::string_view utf8, size_t columns);

// A message in a box, over the darkened picture.
void draw_message_box(Picture& picture, std::string_view utf8, std::string_view small_print);

}  // namespace mote
