// What a .p8.png looks like.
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

    // Empty unless the label's square is in the console's colours.
    std::optional<Picture> label() const;
};

// With the cart's label, title and author.
Cartridge draw_cartridge(const Cart& cart);

}  // namespace mote
