// Tells the carts that start a game from those that are only parts of one, without running or compiling any.
#pragma once

#include <string>
#include <vector>

#include "runtime/cart/cart.hpp"

namespace mote {

// What a cart's code says of other carts. It is small, so that those of a large folder can all be kept.
// A cart that cannot be read has only its path.
struct CartLinks {
    std::string path;
    std::vector<std::string> loads{};     // The names that it gives to load.
    std::vector<std::string> data{};      // Those that it gives to reload and cstore.
    std::vector<std::string> includes{};  // Its includes and modules, from its folder.
    // If it computes a name for these calls, the words in its strings that may be one, or its start. Sorted.
    std::vector<std::string> load_hints{};
    std::vector<std::string> data_hints{};
    bool has_code = true;
    bool has_game_loop = false;
    size_t code_size = 0;
};

CartLinks links_of(const Cart& cart);

// The names that the cart's code gives to load(), reload() and the like, and the carts that it includes. They
// are to be matched with CartName. Computed names are not among them; starters_among() sees to those.
std::vector<std::string> carts_named_by(const Cart& cart);

// The paths, sorted, of the carts that no other loads. There is at least one, unless there are no carts.
// docs/guide/zipped-games.md has the whole rule.
std::vector<std::string> starters_among(const std::vector<CartLinks>& carts);

}  // namespace mote
