// The visible picture of a .p8.png: a cartridge with the game's label on it. png.hpp hides the cart in it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/cart/cart.hpp"

namespace mote {

struct Cartridge {
    static constexpr int width = 160;
    static constexpr int height = 205;

    std::vector<uint32_t> pixels = std::vector<uint32_t>(width * height);  // 0xAARRGGBB, row by row.

    // Reads the label back. Returns nothing unless every pixel of it is one of the console's colours.
    std::optional<Picture> label() const;
    void set_label(const Picture& label);
};

// Draws a cartridge with the cart's label, title and author.
Cartridge draw_cartridge(const Cart& cart);

}  // namespace mote
