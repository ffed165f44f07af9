#include "runtime/session/pacer.hpp"

#include <algorithm>

namespace mote {

int Pacer::frames_due(Time now) {
    constexpr Time jitter = period / 4;  // A frame this nearly due is not worth missing a refresh for.
    constexpr Time give = period / 100;

    const Time lateness = now - next_frame_;
    if (lateness < -jitter) {
        slept_ = true;
        return 0;
    }
    const auto frames = (lateness + jitter) / period + 1;
    if (frames > max_catch_up) {
        next_frame_ = now + period;
        return 1;
    }
    next_frame_ += frames * period;
    if (!slept_) next_frame_ += std::clamp(now + period - next_frame_, -give, give);
    slept_ = false;
    return static_cast<int>(frames);
}

}  // namespace mote
