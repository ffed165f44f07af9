// The loops that touch the most pixels. Each has a portable form, and one in vector instructions that is
// chosen where the processor has them.
#pragma once

#include <array>
#include <utility>

#include "runtime/machine/canvas.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// A byte for each colour.
using NibbleTable = std::array<uint8_t, 16>;

// An ink is what a sprite's pixel draws: 0 for nothing, or else a colour with this above it as its mask.
constexpr uint8_t opaque_ink = 0xf0;

// From the inks of left and right pixels, a byte each, the colours and the masks of their pairs.
template <class Word>
constexpr std::pair<Word, Word> pair_inks(Word left, Word right) {
    constexpr auto low = static_cast<Word>(0x0f0f'0f0f);
    return {(left & low) | (right & low) << 4, (left >> 4 & low) | (right & ~low)};
}

// Rows of eight pixels, four bytes each, that go down a strip.
struct SpriteRows {
    int top;
    int count;  // At least 1.
    const uint8_t* colours;
    int stride;
    const uint8_t* absent = nullptr;  // If there is one, laid out alike, with a full nibble for each gap.
    bool is_mirrored = false;         // Never with gaps.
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
