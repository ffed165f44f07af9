#pragma once

#include "runtime/session/run/session.hpp"

namespace mote {

// Runs as fast as it can, until the frame limit, the cart's end or a signal, and finishes the session.
Exit run_headless(Session& session);

}  // namespace mote
