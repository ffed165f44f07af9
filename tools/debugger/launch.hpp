#pragma once

#include "runtime/session/run/report.hpp"

namespace mote {

// `mote dap`: serves an editor on standard input and output, and runs the one game that it launches.
Exit serve_debug_adapter();

}  // namespace mote
