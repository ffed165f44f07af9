// What Windows shows of an exported program: its icon, and the details in its properties.
#pragma once

#include <string>
#include <string_view>

#include "tools/player/native_game.hpp"

namespace mote {

// Throws BadData if `player` is not such a program as player.exe.
std::string with_icon_and_title(std::string_view player, const NativeGame& game, const std::string& author);

}  // namespace mote
