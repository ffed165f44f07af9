// Draws one character of text: plain, doubled, striped, inverted, outlined, underlined or on a background.
#pragma once

#include <cstdint>

#include "runtime/machine/canvas.hpp"
#include "runtime/machine/font.hpp"

namespace mote {

// The bits of TextStyle::modes. Those below 0x100 are also the bits of the register at::print_modes.
namespace text_mode {
constexpr int padding = 0x02;
constexpr int wide = 0x04;
constexpr int tall = 0x08;
constexpr int background = 0x10;
constexpr int invert = 0x20;
constexpr int stripes = 0x40;
constexpr int custom_font = 0x80;
constexpr int pinball = 0x100;  // Twice as wide and tall, with one dot for each of the font's pixels.
constexpr int underline = 0x200;
constexpr int wrap = 0x400;
}  // namespace text_mode

struct Outline {
    uint8_t neighbours = 0;  // A bit for each of the eight pixels around the ink, in reading order.
    uint8_t colour = 0;
    bool is_hollow = false;  // The glyph itself is left out.
};

struct TextStyle {
    int modes = text_mode::padding;
    uint8_t background = 0;
    Outline outline;

    bool has(int any_of) const { return (modes & any_of) != 0; }
    int scale_x() const { return has(text_mode::wide | text_mode::pinball) ? 2 : 1; }
    int scale_y() const { return has(text_mode::tall | text_mode::pinball) ? 2 : 1; }
};

struct Glyph {
    GlyphBits bits = 0;
    int width = 0;  // The size of its cell, before any doubling. Ink beyond the cell is cropped.
    int height = 0;
    Point offset;
    bool one_off = false;  // It comes from the text itself, and not from a font.
    bool padded = true;    // Whether text_mode::padding applies to it.
};

// Draws in the pen's colour, with the cell's corner at `corner` on the screen.
void draw_glyph(Machine& m, const Canvas& canvas, const Glyph& glyph, const TextStyle& style, Point corner);

}  // namespace mote
