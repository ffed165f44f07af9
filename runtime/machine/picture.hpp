// The picture that a host shows, and the console's palette.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/memory.hpp"

namespace mote {

constexpr int frames_per_second = 60;

// What the display shows, row by row: each pixel is an index into `palette`.
using Picture = std::array<uint8_t, screen_side * screen_side>;

// The same, with each pixel as its entry of `palette`.
using Colours = std::array<uint32_t, screen_side * screen_side>;

// 0xRRGGBB. The second sixteen are the extra colours, which carts name 128 to 143.
constexpr std::array<uint32_t, 32> palette = {
    0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8,
    0xff004d, 0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
    0x291814, 0x111d35, 0x422136, 0x125359, 0x742f29, 0x49333b, 0xa28879, 0xf3ef7d,
    0xbe1250, 0xff6c24, 0xa8e72e, 0x00b543, 0x065ab5, 0x754665, 0xff6e59, 0xff9d81,
};

}  // namespace mote
