// Turns a profiler's measurements into reports that name the user's own functions and files.
#pragma once

#include <string>

#include "runtime/cart/source_lines.hpp"
#include "runtime/script/profiler.hpp"

namespace mote {

// A label for the function that starts on this line of the source, such as "hero:move (game.cart:40)".
std::string function_label(const SourceLines& source, int line);

// A table of the costliest functions. `passes` is how many pictures the cart drew, for the column of cycles
// per picture.
std::string profile_table(const Profiler& profiler, int64_t passes);

// A line for each chain of calls, as flame graph tools read them.
std::string folded_stacks(const Profiler& profiler);

}  // namespace mote
