// Decides when console frames run: 60 a second, on any display, with or without vsync.
#pragma once

#include <chrono>

namespace mote {

// A host's loop asks how many frames are due. It runs them and shows the last, or sleeps if there are none.
//
// If the loop never has to sleep, then showing a picture is waiting for vsync. The pacer then adjusts its
// rate to the display's by up to 1%, so that a 59.94 Hz display gets one frame for each refresh and never
// two.
class Pacer {
public:
    using Time = std::chrono::nanoseconds;  // From any fixed moment.

    static constexpr Time period{1'000'000'000 / 60};
    // If more frames than this are due, they are skipped, not made up.
    static constexpr int max_catch_up = 4;

    static Time clock() { return std::chrono::steady_clock::now().time_since_epoch(); }

    explicit Pacer(Time now) : next_frame_(now) {}

    int frames_due(Time now);
    Time next_frame() const { return next_frame_; }

private:
    Time next_frame_;
    bool slept_ = true;
};

}  // namespace mote
