// Drawing one character: doubled, striped, inverted, outlined, underlined or on a background.
#pragma once

#include <cstdint>

#include "runtime/machine/canvas.hpp"
#include "runtime/machine/font.hpp"

namespace mote {

// Those below 0x100 are the bits of at::print_modes.
namespace text_mode {
constexpr int padding = 0x02;
constexpr int wide = 0x04;
constexpr int tall = 0x08;
constexpr int background = 0x10;
constexpr int invert = 0x20;
constexpr int stripes = 0x40;
constexpr int custom_font = 0x80;
constexpr int dots = 0x100;  // With wide and tall: one dot for each of the font's pixels.
constexpr int underline = 0x200;
constexpr int wrap = 0x400;
}  // namespace text_mode

struct Outline {
    enum class Kind : uint8_t { coloured, inked, hollow };

    uint8_t neighbours = 0;  // A bit for each of the eight, in reading order.
    Kind kind = Kind::coloured;
    uint8_t colour = 0;
};

struct TextStyle {
    int modes = text_mode::padding;
    uint8_t background = 0;
    Outline outline;

    bool has(int any_of) const { return (modes & any_of) != 0; }
    int scale_x() const { return has(text_mode::wide) ? 2 : 1; }
    int scale_y() const { return has(text_mode::tall) ? 2 : 1; }
};

struct Glyph {
    GlyphBits bits = 0;
    int width = 0;  // Of its cell, before any doubling. Ink beyond the cell is cropped.
    int height = 0;
    Point offset;
    bool one_off = false;
    bool padded = true;
};

// Draws in the pen's colour, with the cell's corner at `corner` on the screen.
void draw_glyph(const Machine& m, const Canvas& canvas, const Glyph& glyph, const TextStyle& style,
                Point corner);

}  // namespace mote
