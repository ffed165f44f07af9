// Hashes that identify a version of a cart. Recordings and saves hold them, so they must never change, nor
// depend on the host.
#pragma once

#include <cstdint>

#include "runtime/cart/cart.hpp"

namespace mote {

// Hashes everything that affects how the cart plays. Its path, format, title and label are left out.
uint64_t hash_of(const Cart& cart);
uint64_t hash_of_data(const Cart& cart);  // Hashes only the cart's data and assets.

}  // namespace mote
