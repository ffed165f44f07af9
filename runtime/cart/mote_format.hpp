// Reads and writes Mote's own format, the .cart. sections.hpp deals with each kind of section.
#pragma once

#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/document.hpp"

namespace mote {

// Leaves #include lines unresolved: it fills in `written_code` and where that starts in the file, from which
// read_cart then builds the source.
Cart read_document(const Document& document);

// `code` is UTF-8.
std::string write_document(const Cart& cart, std::string_view code);

}  // namespace mote
