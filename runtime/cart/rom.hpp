// The 32 KiB image of a PICO-8 cart: its data, then its code. A .p8.rom is this alone.
#pragma once

#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"

namespace mote {

constexpr std::size_t image_size = 0x8000;

// Whether it has compressed code where an image, whole or not, would.
bool has_compressed_code(std::string_view bytes);
// Whether it is a whole image whose code is plain text and then zeros.
bool is_plain_image(std::string_view bytes);

// Also takes the start of an image, and a tiny cart, which is a code area alone.
Cart read_rom(const std::string& path, std::string_view bytes);

// Throws CartError if the code does not fit.
std::string write_rom(const Cart& cart);

}  // namespace mote
