#include "runtime/replay/time_controls.hpp"

#include <utility>

namespace mote {

void TimeControls::toggle_pause() {
    is_paused_ = !is_paused_;
    steps_due_ = 0;
}

void TimeControls::step(int frames) {
    is_paused_ = true;
    steps_due_ += frames;
}

int TimeControls::tick(Timeline& timeline) {
    if (is_rewinding) {
        timeline.rewind();
        timeline.fill_history();
        return 0;
    }
    for (; steps_due_ < 0; ++steps_due_) timeline.step_back();

    // Catching up can be slow with a heavy cart, so it is spread over several ticks to keep the host
    // responsive.
    constexpr int most_repeats = frames_per_second / 2;
    if (!timeline.catch_up(most_repeats)) return 0;
    if (is_fast) return fast_speed;
    return is_paused_ ? std::exchange(steps_due_, 0) : 1;
}

}  // namespace mote
