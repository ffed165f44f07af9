// The entry point for writing a cart in any format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/cart.hpp"

namespace mote {

enum class Format { cart, p8, png, rom };

// The format that a path's extension names, in either letter case.
std::optional<Format> format_of(std::string_view path);

// Whether a text format replaces #include lines with their code or keeps them. Kept lines work only if the
// new file is in the cart's own folder. The binary formats always paste.
enum class Includes { paste, keep };

// The bytes of the file. Throws CartError, saying what stands in the way, if the format cannot hold the cart.
std::string write_cart(const Cart& cart, Format format, Includes includes = Includes::paste);

// Like write_cart, for a cart that has just been read from the bytes `original`. From one .cart to another,
// it keeps the comments, the order of sections and the x- parts.
std::string convert_cart(const Cart& cart, std::string_view original, Format format, Includes includes);

}  // namespace mote
