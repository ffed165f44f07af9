#pragma once

#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/document.hpp"

namespace mote {

// Changes the rows of a .cart's raw sections in which `rom` differs from `old`, the data that it holds.
void put_rom(Document& document, const Rom& old, const Rom& rom);

// The bytes of a cart's file with `rom` for its data. In the text formats only the rows that differ change.
// `cart` is what `bytes` hold. Throws CartError if the file has no place for data.
std::string replace_rom(const Cart& cart, std::string_view bytes, const Rom& rom);

// The same for its label.
std::string replace_label(const Cart& cart, std::string_view bytes, const Picture& label);

}  // namespace mote
