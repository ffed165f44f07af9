// A profile in the terms of the user's own code.
#pragma once

#include <string>

#include "runtime/cart/source.hpp"
#include "runtime/script/profiler.hpp"

namespace mote {

// Such as "hero:move (game.cart:40)", for the function that starts on that line of the source.
std::string function_label(const Source& source, int line);

// The costliest functions, with their cycles for each of `passes` times round the cart's loop.
std::string profile_table(const Profiler& profiler, int64_t passes);

// A line for each chain of calls, as flame graph tools read them.
std::string folded_stacks(const Profiler& profiler);

}  // namespace mote
