// Recordings and saves hold these hashes, so they must not change, nor depend on the host.
#pragma once

#include <cstdint>

#include "runtime/cart/cart.hpp"

namespace mote {

// Of all in a cart that bears on how it plays: not its path, format, title or label.
uint64_t hash_of(const Cart& cart);
uint64_t hash_of_data(const Cart& cart);  // The same without its code.

}  // namespace mote
