// Finds the cart to start from the path that a front end gives.
#pragma once

#include <memory>
#include <string>

#include "runtime/cart/cart.hpp"

namespace mote {

// The path is a cart's, a zip's, or RetroArch's "pack.zip#main.p8" for a cart in a zip. For a zip of several
// games, it gives a cart of our own that lists them and loads one. The choice is then part of the play, so
// states, rewind and run-ahead need to know nothing of it. Throws CartError or FileError.
std::shared_ptr<const Cart> first_cart_of(const std::string& path);

}  // namespace mote
