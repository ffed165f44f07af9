// The small pictures of carts and folders.
#pragma once

#include <string>

#include "runtime/hosts/cart_library/cart_index.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote {

// The cart's title, or else its file's name without the ending.
std::string title_of(const ListedFile& file, const CartIndex& index);

// Draws a square one. A cart with no label shows its last play, or else a cartridge with its title on it.
void draw_cover(Picture& picture, Rect area, const ListedFile& file, const CartIndex& index,
                bool prefers_last_play);

}  // namespace mote
