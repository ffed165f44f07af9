#pragma once

#include <string>

#include "runtime/platform/output_guard.hpp"

namespace mote {

// Reads the files of a game, so that the guard knows them before the game runs. What is wrong with them is
// left for the command to report.
void show_game_to(const OutputGuard& guard, const std::string& cart_path, const std::string& root);

}  // namespace mote
