// Trigonometry and random numbers, bit for bit as the console has them.
#pragma once

#include <cstdint>

#include "runtime/machine/fixed.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// Angles are in turns, and y points down.
Fixed sine(Fixed turns);
Fixed cosine(Fixed turns);
Fixed angle_of(Fixed dx, Fixed dy);

// The generator's state is in memory, where carts save and restore it.
void seed_random(Memory& memory, Fixed seed);
uint32_t next_random(Memory& memory);

}  // namespace mote
