// The file of an exported program: the player, then the game, deflated, and then a footer.
//
// The footer has the game's size packed and unpacked, the player's mark, and a CRC-32 of all that comes
// before it, the player included. The numbers take four bytes each, lowest first.
#pragma once

#include <string>
#include <string_view>

#include "runtime/base/limits.hpp"
#include "runtime/session/bundle.hpp"

namespace mote {

constexpr Limit native_game_size{256 << 20, "bytes in the game"};

struct NativeGame {
    Bundle bundle;
    std::string title;  // UTF-8.
    std::string id;     // If it is empty, the saves go by where the program is.
    Bitmap icon;        // Square.
};

// Names the versions of Mote and of its bundles. A player holds this text, and plays only games that have it.
std::string_view player_mark();

// Only a player that was linked to the libraries of the machine that built it holds this text.
constexpr std::string_view unportable_mark = "It needs the libraries of the machine that built it.";

// Throws std::length_error if the game is past the limit.
std::string with_game(std::string player, const NativeGame& game);

// Throws BadData.
NativeGame read_native_game(std::string_view file);

}  // namespace mote
