// How pixels reach memory. A pixel is a nibble, so a 64-bit word holds sixteen of them, with the leftmost in
// its lowest nibble. Drawing builds one word of colours and one word of masks, and blends them into the
// screen in a single step.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "runtime/machine/draw_state.hpp"

namespace mote {

// One pixel of a sheet or screen.
inline int pixel_at(const uint8_t* block, Point p) {
    return block[p.y * row_bytes + (p.x >> 1)] >> (p.x & 1) * 4 & 0x0f;
}

// Converts a word between the host's byte order and little-endian, in either direction.
constexpr uint64_t little_endian(uint64_t word) {
    return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

template <size_t bytes = 8>
uint64_t load_word(const uint8_t* from) {
    uint64_t word = 0;
    std::memcpy(&word, from, bytes);
    return little_endian(word);
}

inline void store_word(uint8_t* to, uint64_t word) {
    word = little_endian(word);
    std::memcpy(to, &word, sizeof word);
}

inline void blend_word(uint8_t* to, uint64_t colours, uint64_t mask) {
    const uint64_t old = load_word(to);
    store_word(to, old ^ ((old ^ colours) & mask));
}

// A word with the same value in each of its nibbles.
constexpr uint64_t every_nibble(int nibble) {
    return (nibble & 0x0f) * 0x1111'1111'1111'1111U;
}

// Widens each of the low eight bits to a nibble: a 1 becomes 0xf.
constexpr uint32_t bits_to_nibbles(uint32_t bits) {
    bits &= 0xff;
    bits = (bits | bits << 12) & 0x000f'000f;
    bits = (bits | bits << 6) & 0x0303'0303;
    bits = (bits | bits << 3) & 0x1111'1111;
    return bits * 0x0f;
}

// The fill pattern as sixteen nibbles in reading order, with 0xf where it has a 1.
inline uint64_t pattern_nibbles(const Machine& m) {
    const auto bits = static_cast<uint16_t>(m.memory.get16(at::fill_pattern));
    if (bits == 0) return 0;
    constexpr uint64_t reversed_rows = 0xf7b3'd591'e6a2'c480;  // Nibble n is n with its bits reversed.
    uint64_t nibbles = 0;
    for (int y = 0; y < 4; ++y) {
        const int row = bits >> (12 - 4 * y) & 0x0f;
        nibbles |= uint64_t{bits_to_nibbles(reversed_rows >> 4 * row & 0x0f)} << 16 * y;
    }
    return nibbles;
}

// Row y of a 4x4 tile of nibbles, repeated across a word.
constexpr uint64_t tile_row(uint64_t tile, int y) {
    return (tile >> 16 * (y & 3) & 0xffff) * 0x0001'0001'0001'0001U;
}

// The drawing target and the registers that apply to all drawing, read once for a call.
struct Canvas {
    uint8_t* pixels;
    Rect clip;
    Point camera;
    uint64_t writable;  // In every nibble, the bits of a pixel that drawing may change.
    uint64_t readable;  // In every nibble, the bits of the colour that drawing uses.

    explicit Canvas(Machine& m)
        : pixels(&m.memory[m.memory.target_start()]),
          clip(clip_rect(m)),
          camera(camera_offset(m)),
          writable(every_nibble(m.memory[at::bitplanes])),
          readable(every_nibble(m.memory[at::bitplanes] >> 4)) {}

    // Writes one pixel, which must be on the screen.
    void put(Point p, int colour) const {
        uint8_t& pair = pixels[p.y * row_bytes + (p.x >> 1)];
        const int shift = (p.x & 1) * 4;
        pair ^= (pair ^ (colour & readable) << shift) & (writable & 0x0f) << shift;
    }
};

// Eight neighbouring columns of the screen, starting at any x. They always fit in one word, so a sprite or a
// glyph is drawn down a strip with one write for each row. The strip must touch `visible`, and is cut to it.
struct Strip {
    static constexpr int width = 8;

    uint8_t* top;  // The word that holds the strip in the screen's first row.
    int rotation;
    uint64_t mask;
    uint64_t readable;

    Strip(const Canvas& canvas, int x, Rect visible) : readable(canvas.readable) {
        const int first = std::clamp(x & ~7, 0, screen_side - 16);
        const int from = std::max(x, visible.left) - first;
        const int to = std::min(x + width, visible.right) - first;
        top = canvas.pixels + first / 2;
        rotation = 4 * (x - first) & 63;
        mask = canvas.writable & ~uint64_t{0} << 4 * from & ~uint64_t{0} >> (64 - 4 * to);
    }

    // Moves eight pixels to their places in the word. Those off the screen land outside the mask.
    uint64_t align(uint32_t nibbles) const { return std::rotl(uint64_t{nibbles}, rotation); }

    void blend(int y, uint64_t aligned_colours, uint64_t aligned_mask) const {
        blend_word(top + y * row_bytes, aligned_colours & readable, aligned_mask & mask);
    }
};

}  // namespace mote
