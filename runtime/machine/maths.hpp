// Trigonometry and random numbers, bit for bit as the console has them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "runtime/machine/canvas.hpp"
#include "runtime/machine/fixed.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

extern const std::array<int32_t, 4097> quarter_sine;

// Angles are in turns, and y points down. Angles are often as good as random, so this has no branches.
inline Fixed sine(Fixed turns) {
    const int32_t mirror = -(turns.raw >> 14 & 1);
    const int32_t sign = (turns.raw >> 15 & 1) - 1;
    return {(quarter_sine[(((turns.raw ^ mirror) & 0x3fff) + 2) / 4] ^ sign) - sign};
}

inline Fixed cosine(Fixed turns) {
    return sine(turns - Fixed{0x4000});
}

Fixed angle_of(Fixed dx, Fixed dy);

// The generator's state is in memory, where carts save and restore it.
void seed_random(Memory& memory, Fixed seed);

inline uint32_t next_random(Memory& memory) {
    const uint64_t state = load_word(&memory[at::random]);
    const auto low = static_cast<uint32_t>(state >> 32);
    const uint32_t high = std::rotl(static_cast<uint32_t>(state), 16) + low;
    store_word(&memory[at::random], uint64_t{low + high} << 32 | high);
    return high;
}

}  // namespace mote
