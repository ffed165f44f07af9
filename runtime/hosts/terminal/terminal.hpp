// Playing in a terminal. The build links either terminal/, which needs POSIX, or no_terminal/.
#pragma once

#include <optional>

#include "runtime/session/run/session.hpp"

namespace mote {

// Why there is no terminal to play in, or nothing if there is one.
std::optional<std::string> lack_of_terminal();

// As run_in_window. There must be a terminal.
Exit run_in_terminal(Session& session, std::optional<int> largest_scale);

}  // namespace mote
