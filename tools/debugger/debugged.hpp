// What can be launched.
#pragma once

#include <functional>

#include "runtime/session/run/report.hpp"
#include "tools/debugger/adapter.hpp"

namespace mote {

// Runs it to its end, or until the editor ends it.
using DebuggedRun = std::function<Exit()>;

// These take the arguments of the launch request, and throw std::runtime_error if it cannot be read.
DebuggedRun prepare_cart(Adapter& adapter, const Adapter::Json& arguments);
DebuggedRun prepare_test(Adapter& adapter, const Adapter::Json& arguments);

// How long to wait for a request while the game is stopped.
constexpr std::chrono::milliseconds idle_patience{200};

}  // namespace mote
