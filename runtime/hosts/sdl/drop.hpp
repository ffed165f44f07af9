// Files dropped on the window.
#pragma once

#include <string>

#include "runtime/session/run/session.hpp"

namespace mote {

// A cart takes the place of the running one. Any other file goes into `moment`, for the running one to read.
// Throws std::runtime_error, and changes nothing, if the file is a bad cart or cannot be read.
void take_dropped_file(const std::string& dropped, Session& session, Input::Moment& moment);

// The same, but even a cart is data for the game that is running.
void take_dropped_data(const std::string& path, Session& session, Input::Moment& moment);

}  // namespace mote
