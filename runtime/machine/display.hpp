// Turns the pixels in memory into the picture that the player sees, by applying the display palette, the
// scanline palettes and the screen mode.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/geometry.hpp"
#include "runtime/machine/memory.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// A copy of all that decides how a frame looks, so that it can be shown while the cart draws the next.
struct Screen {
    std::array<uint8_t, screen_bytes> pixels{};
    std::array<uint8_t, 16> display_palette{};
    std::array<uint8_t, 16> secondary_palette{};
    std::array<uint8_t, 16> scanline_bits{};
    uint8_t scanline_mode = 0;
    uint8_t mode = 0;

    bool operator==(const Screen&) const = default;
};

Screen capture_screen(const Memory& memory);
void render(const Screen& screen, Picture& picture);
void to_colours(const Picture& picture, Colours& colours);

// Lays part of another machine's screen over a picture, as menus and meters do.
void overlay(const Memory& memory, Rect area, Picture& picture);

}  // namespace mote
