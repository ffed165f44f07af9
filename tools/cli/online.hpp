#pragma once

#include "tools/cli/commands.hpp"

namespace mote {

// Gives a run its way to host or to join, as the arguments ask. Throws UsageError, as do those ways.
void prepare_online(const OnlineArguments& arguments, RunOptions& options);

}  // namespace mote
