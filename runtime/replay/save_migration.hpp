// The first format of a cstore save, which users' save folders and recordings hold. Such a save is all of a
// cart's data. Its name is "carts/GAME/CART-HASH.cstore", where the hash is of the data that it lies over.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/console/save.hpp"

namespace mote {

// The name that the save had when the cart at `game_path` was the one started.
std::string whole_cstore_name(const SaveId& id, std::string_view game_path);

// The text of the same save in today's format, or nothing if it is damaged. What was stored was not noted
// then, so each run of changed bytes becomes a range.
std::optional<std::string> migrate_whole_cstore(const SaveId& id, std::string_view bytes);

}  // namespace mote
