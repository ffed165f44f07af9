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

// The pixels of the .p8.png in `bytes` with other data, or another label. Its code and the rest of its
// picture stay as they are.
std::vector<uint8_t> cartridge_pixels_with(const std::string& path, std::string_view bytes, const Rom& rom);
std::vector<uint8_t> cartridge_pixels_with(const std::string& path, std::string_view bytes,
                                           const Picture& label);

}  // namespace mote
