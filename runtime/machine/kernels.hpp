// The three loops that touch the most pixels. Each has a portable form, and a faster one in AVX2 vector
// instructions that is chosen where the processor has them. Both give the same pixels.
#pragma once

#include <array>
#include <utility>

#include "runtime/machine/canvas.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// A table that gives a byte for each of the sixteen colours.
using NibbleTable = std::array<uint8_t, 16>;

// An ink is a byte that says what a sprite's pixel draws: the colour in its low nibble, and a mask in its
// high one. The mask is `opaque_ink`, or the whole byte is 0 for a transparent pixel.
constexpr uint8_t opaque_ink = 0xf0;

// Packs inks as the screen holds pixels, two to a byte. Takes those of the left and the right pixel of each
// pair, and returns the pairs' colours and their masks.
template <class Word>
constexpr std::pair<Word, Word> pair_inks(Word left, Word right) {
    constexpr auto low = static_cast<Word>(0x0f0f'0f0f);
    return {(left & low) | (right & low) << 4, (left >> 4 & low) | (right & ~low)};
}

// The part of a sprite that goes into one Strip: rows of eight pixels, four bytes each.
struct SpriteRows {
    int top;
    int count;  // At least 1.
    const uint8_t* colours;
    int stride;                       // The bytes from one row to the next.
    const uint8_t* absent = nullptr;  // Optional, and laid out like `colours`: 0xf hides a pixel.
    bool is_mirrored = false;         // Cannot be used together with `absent`.
};

struct Kernels {
    // Turns each pixel of a whole screen into its byte of the table.
    void (*unpack)(const uint8_t* screen, const NibbleTable& table, Picture& picture);
    void (*to_colours)(const Picture& picture, Colours& colours);
    void (*put_rows)(const Strip& strip, const SpriteRows& rows, const NibbleTable& inks);
};

extern const Kernels portable_kernels;

#ifdef __x86_64__
extern const Kernels avx2_kernels;

inline const Kernels& fastest_kernels() {
    return __builtin_cpu_supports("avx2") ? avx2_kernels : portable_kernels;
}
#else
inline const Kernels& fastest_kernels() {
    return portable_kernels;
}
#endif

}  // namespace mote
