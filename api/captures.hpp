// The limit on the pictures, sounds and carts that a game writes, so that none can fill a disk.
#pragma once

#include <fmt/format.h>

#include "api/families.hpp"

namespace mote {

constexpr int most_captures = 4096;
constexpr int long_capture_weight = 64;

// `weight` is how many captures a file counts as.
inline void count_capture(OutputTotals& totals, int weight) {
    if (totals.captures + weight > most_captures) {
        throw ScriptError(
            fmt::format("too many captures: the limit is {}, and a video or a sound counts as {}",
                        most_captures, long_capture_weight));
    }
    totals.captures += weight;
}

}  // namespace mote
