// Makes the single program of an exported game.
#pragma once

#include <string>

#include "tools/export/gather.hpp"
#include "tools/player/native_game.hpp"

namespace mote {

// Gives a game its title, its icon and, unless `id` is one, the id that its saves go by.
NativeGame native_game_of(const Gathered& gathered, const std::string& id);

enum class System { linux_desktop, windows };

// Throws BadData if `player` is not one of this version and system, and std::length_error if the game is too
// large.
std::string make_program(std::string player, System system, const NativeGame& game);

}  // namespace mote
