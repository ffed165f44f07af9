// The limit on the work that the runner does for one test.
//
// A test's frames have a limit, and so has its own Lua code. All else that it can ask for, such as a call
// into the game or a comparison with a golden, is priced in the console's cycles and taken from this
// allowance. So every endless test ends, and at the same point on every host. The cart sees none of it.
#pragma once

#include <cstdint>

#include "runtime/console/loop.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/script/value.hpp"

namespace mote {

// Each is about what a cart would be charged for Lua code that took the host as long.
namespace price {

constexpr int64_t call = 1024;  // Beyond the cycles of the function that is called.
constexpr int64_t boot = 8 * cycles_per_frame;
constexpr int64_t file = 8 * cycles_per_frame;  // To read or write a golden or an input file.
constexpr int64_t frame_repeated = cycles_per_frame / 32;
constexpr int64_t entry = 256;  // Of a table that is copied or compared, or a line of `printed`.
constexpr int64_t byte = 16;    // That is parsed or converted.
constexpr int bytes_copied_per_cycle = 16;

}  // namespace price

class Allowance {
public:
    // Throws ScriptError once the allowance is gone. The work that uses up the last of it is allowed.
    void spend(int64_t cycles) {
        if (is_asked_to_quit()) throw ScriptError("interrupted");
        if (left_ <= 0) throw ScriptError("the test's calls have used 10 minutes of the console's CPU");
        left_ -= cycles;
    }

private:
    int64_t left_ = int64_t{10} * 60 * frames_per_second * cycles_per_frame;
};

}  // namespace mote
