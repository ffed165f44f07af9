#pragma once

#include <string>
#include <vector>

#include "runtime/reload/outline.hpp"

struct Proto;

namespace mote::reload {

// Names each function directly inside this one by where the code puts it: "jump", "player.update",
// "states[].draw", or "menuitem(restart)" for an argument.
std::vector<std::string> names_of_inner_functions(const Proto& function,
                                                  const std::vector<Outline::Local>& locals);

}  // namespace mote::reload
