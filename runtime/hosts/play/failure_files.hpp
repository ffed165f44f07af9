#pragma once

#include <optional>
#include <string>

#include "runtime/session/run/session.hpp"

namespace mote {

// Saves the input that led to a failure, and beside it a state from a few seconds before. `name` is as for
// CartFiles::save_file, and ends in .input. Gives that file's path. The console's last events are lost.
std::optional<std::string> save_failure_files(Session& session, const std::string& name);

}  // namespace mote
