// Paints the pixels of shapes with the pen, through the palettes and the fill pattern.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/canvas.hpp"

namespace mote {

// Positions are on the screen, with the camera already applied. span and fill return the pixels covered.
class Brush {
public:
    explicit Brush(Machine& m) : Brush(m, m.memory[at::pen]) {}

    // `pen` is laid out as at::pen is: its high nibble is the colour for the pattern's 1 bits.
    Brush(Machine& m, uint8_t pen) : canvas(m) {
        const int flags = m.memory[at::fill_flags];
        int under_zeros = m.memory[at::draw_palette + (pen & 0x0f)];
        int under_ones = m.memory[at::draw_palette + (pen >> 4)];
        if ((flags & fill_flag::secondary_shapes) != 0) {
            under_zeros = m.memory[at::secondary_palette + (under_zeros & 0x0f)];
            under_ones = under_zeros >> 4;
        }
        const uint64_t ones = pattern_nibbles(m);
        colours_ =
            ((every_nibble(under_zeros) & ~ones) | (every_nibble(under_ones) & ones)) & canvas.readable;
        mask_ = (flags & fill_flag::transparent) != 0 ? canvas.writable & ~ones : canvas.writable;
    }

    // Paints one pixel, which must be inside the clip rectangle.
    void plot(Point p) const {
        const int place = (p.y & 3) * 16 + (p.x & 2) * 4;  // The first bit of this pixel's byte in the tile.
        uint8_t& pair = canvas.pixels[p.y * row_bytes + (p.x >> 1)];
        pair ^= (pair ^ colours_ >> place) & mask_ >> place & 0x0f << (p.x & 1) * 4;
    }

    // Paints from `left` up to `right`, on a row that must be inside the clip rectangle.
    int span(int y, int left, int right) const {
        left = std::max(left, canvas.clip.left);
        right = std::min(right, canvas.clip.right);
        if (left >= right) return 0;

        const uint64_t colours = tile_row(colours_, y);
        const uint64_t mask = tile_row(mask_, y);
        uint8_t* word = canvas.pixels + y * row_bytes + (left >> 4) * 8;
        uint8_t* const last = canvas.pixels + y * row_bytes + ((right - 1) >> 4) * 8;
        uint64_t next_mask = mask & ~uint64_t{0} << 4 * (left & 15);
        for (; word != last; word += 8, next_mask = mask) blend_word(word, colours, next_mask);
        blend_word(last, colours, next_mask & ~uint64_t{0} >> 4 * (-right & 15));
        return right - left;
    }

    int fill(Rect box) const {
        box = box & canvas.clip;
        if (box.empty()) return 0;
        for (int y = box.top; y < box.bottom; ++y) span(y, box.left, box.right);
        return box.area();
    }

    const Canvas canvas;

private:
    // For each pixel of the 4x4 fill pattern, a nibble with its colour and one with the bits that it changes.
    uint64_t colours_;
    uint64_t mask_;
};

}  // namespace mote
