// The 32 KiB image of a PICO-8 cart: its data, then its code. A .p8.rom is this alone.
#pragma once

#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"

namespace mote {

constexpr std::size_t image_size = 0x8000;

// Whether the bytes have compressed code where read_rom would look for the code.
bool has_compressed_code(std::string_view bytes);
// Whether the bytes are a whole image whose code area is plain text followed by zeros.
bool is_plain_image(std::string_view bytes);

// Reads a whole image, the start of one, or a "tiny" cart, which is only a code area.
Cart read_rom(const std::string& path, std::string_view bytes);

// Throws CartError if the code does not fit.
std::string write_rom(const Cart& cart);

}  // namespace mote
