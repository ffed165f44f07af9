// Between a .cart file and the Cart that it describes.
#pragma once

#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/document.hpp"

namespace mote {

// Fills in `written_code` and where it starts; read_cart goes on to make the source from them.
Cart read_document(const Document& document);

// `code` is UTF-8.
std::string write_document(const Cart& cart, std::string_view code);

}  // namespace mote
