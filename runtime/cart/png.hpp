// The .p8.png: a picture of a cartridge, with a byte of the cart in the lowest bits of each pixel.
#pragma once

#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"

namespace mote {

bool is_png(std::string_view bytes);
Cart read_png(const std::string& path, std::string_view bytes);

// The red, green, blue and opacity of each pixel, with the cart hidden in them. Throws CartError if the code
// does not fit.
std::vector<uint8_t> cartridge_pixels(const Cart& cart);

}  // namespace mote
