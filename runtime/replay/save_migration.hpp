// Reads the first format of cstore saves, which users' save folders and recordings still hold. Such a save is
// a copy of all of a cart's data. Its name is "carts/GAME/CART-HASH.cstore", where the hash is of the cart's
// original data.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/console/save.hpp"

namespace mote {

// The name that this save had in the first format, in a game that was started from the cart at `game_path`.
std::string whole_cstore_name(const SaveId& id, std::string_view game_path);

// Converts a save to the text of today's format, or returns nothing if it is damaged. The first format did
// not note which bytes were stored, so each run of changed bytes becomes a range.
std::optional<std::string> migrate_whole_cstore(const SaveId& id, std::string_view bytes);

}  // namespace mote
