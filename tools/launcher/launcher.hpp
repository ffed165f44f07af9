// The launcher: a menu of carts that the player chooses from.
#pragma once

#include <string>
#include <vector>

#include "runtime/session/run/session.hpp"

namespace mote {

// A folder that comes with the program, built or installed: "carts" or "web". Empty if it cannot be found.
std::string bundled_folder(const std::string& name);

// Makes a launcher that shows the carts in these folders by their labels. It is a cart itself, so every host
// can run it.
Launcher make_launcher(const std::vector<std::string>& folders);

}  // namespace mote
