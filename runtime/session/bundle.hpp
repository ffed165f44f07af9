// A game as a page holds it: carts that have been read already, with their includes pasted in.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/cart.hpp"

namespace mote {

// Raise it, here and in hosts/web/page/page.html, when the bytes change.
constexpr int bundle_version = 2;

// Paths are from the game's root.
struct Bundle {
    std::vector<std::shared_ptr<const Cart>> carts;  // The first one starts.
    std::vector<std::shared_ptr<const Cart>> modules;
};

// Keeps only what playing needs.
std::string to_bytes(const Bundle& bundle);

// Throws std::runtime_error if the bytes are cut off.
Bundle read_bundle(std::string_view bytes);

}  // namespace mote
