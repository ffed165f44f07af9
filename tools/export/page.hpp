// Makes the single HTML file of an exported game.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/session/bundle.hpp"

namespace mote {

// The id that a page keeps a game's cstore saves by: the cart's own, or else its title and author. If it is
// empty, the page uses its address.
std::string page_id(const Cart& cart);

// Puts a game into the text of player.html. Returns nothing if `player` was not built for this
// bundle_version.
std::optional<std::string> make_page(std::string_view player, Bundle bundle, const std::string& id = {});

}  // namespace mote
