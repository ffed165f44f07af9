// The player's controls for rewinding, pausing, stepping and fast-forwarding, which decide how many frames
// run.
#pragma once

#include "runtime/replay/timeline.hpp"

namespace mote {

// What the player asks of time: to rewind, pause, step or hurry.
class TimeControls {
public:
    static constexpr int fast_speed = 4;

    // The host sets these while their keys are held. They work whether or not the game is paused.
    bool is_rewinding = false;
    bool is_fast = false;

    bool is_paused() const { return is_paused_; }
    void toggle_pause();
    void step(int frames);  // Pauses, and moves on by this many frames, or back if it is negative.

    // Call 60 times a second. Moves the timeline back if that was asked for, and returns how many frames the
    // host should run.
    int tick(Timeline& timeline);

private:
    bool is_paused_ = false;
    int steps_due_ = 0;
};

}  // namespace mote
