// Playing in a terminal. The build links either this folder, which needs POSIX, or the stub in absent/.
#pragma once

#include <optional>

#include "runtime/hosts/settings/settings_file.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

// Why there is no terminal to play in, or nothing if there is one.
std::optional<std::string> lack_of_terminal();

// Plays the session until it ends. Call only if lack_of_terminal returns nothing.
Exit run_in_terminal(Session& session, std::optional<int> largest_scale, SettingsFile& settings);

}  // namespace mote
