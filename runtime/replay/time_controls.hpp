#pragma once

#include "runtime/replay/timeline.hpp"

namespace mote {

// What the player asks of time: to rewind, pause, step or hurry.
class TimeControls {
public:
    static constexpr int fast_speed = 4;

    // These two last while a key is held, paused or not.
    bool is_rewinding = false;
    bool is_fast = false;

    bool is_paused() const { return is_paused_; }
    void toggle_pause();
    void step(int frames);  // Pauses, and moves on or back by so many.

    // Call 60 times a second. Does any going back, and returns how many frames the host should run.
    int tick(Timeline& timeline);

private:
    bool is_paused_ = false;
    int steps_due_ = 0;
};

}  // namespace mote
