// Decides when console frames run: 60 a second, on any display, with or without vsync.
#pragma once

#include <chrono>

namespace mote {

// The loop asks how many frames are due. It runs them and shows the last, or, given none, sleeps.
//
// When showing a picture blocks until the next frame is due, the display is keeping time. The pacer then
// follows it by up to 1%, so that a 59.94 Hz display gets one frame for each refresh and never two.
class Pacer {
public:
    using Time = std::chrono::nanoseconds;  // From any fixed moment.

    static constexpr Time period{1'000'000'000 / 60};
    static constexpr int max_catch_up = 4;  // Time lost beyond this many frames stays lost.

    static Time clock() { return std::chrono::steady_clock::now().time_since_epoch(); }

    explicit Pacer(Time now) : next_frame_(now) {}

    int frames_due(Time now);
    Time next_frame() const { return next_frame_; }

private:
    Time next_frame_;
    bool slept_ = true;
};

}  // namespace mote
