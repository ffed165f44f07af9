#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/cart.hpp"

namespace mote {

enum class Format { cart, p8, png, rom };

// By the extension, in either letter case.
std::optional<Format> format_of(std::string_view path);

// What a text format does with #include lines. Kept ones work only in the cart's own folder.
// The binary formats always paste.
enum class Includes { paste, keep };

// The bytes of the file. Throws CartError, saying what stands in the way, if the format cannot hold the cart.
std::string write_cart(const Cart& cart, Format format, Includes includes = Includes::paste);

// The same for a cart just read from `original`, except that a .cart keeps its comments, order and x- parts.
std::string convert_cart(const Cart& cart, std::string_view original, Format format, Includes includes);

}  // namespace mote
