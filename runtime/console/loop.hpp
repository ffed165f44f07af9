// Where a cart is in the console's main loop. frame_loop.cpp moves it on.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/fixed.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

constexpr int cycles_per_frame = (1 << 23) / frames_per_second;

// How often the cart runs. It runs once a period, which is one frame at 60 fps and two at 30.
struct Pace {
    int fps = 30;
    bool uses_update60 = false;
    bool is_halved = false;  // The last pass took too long, so this one updates twice.

    int period() const { return frames_per_second / fps; }
    bool updates_twice() const { return is_halved || (uses_update60 && fps < 60); }
};

struct Loop {
    // Which of the cart's functions is running.
    enum class Stage { top_level, init, lookup, update, draw, own_loop };

    // Where a frame has been stopped, if it has. Only a tool that looks inside a cart stops one.
    enum class Phase { between_frames, in_cart, in_menu_item };

    Stage stage = Stage::top_level;
    Phase phase = Phase::between_frames;
    bool is_paused =
        false;  // The frame was stopped between two instructions, and goes on whatever the budget.
    Pace pace;
    int time = 2;     // What time() gives, in frames.
    int updates = 0;  // Since the cart started, with flips of its own. Flipbooks move by it.

    int frames_to_wait = 0;
    bool is_update_due = false;  // The clock and the buttons must move on before the cart runs again.
    bool holds_screen = false;   // A half-drawn screen is not shown when the cycles run out.
    bool has_flipped = false;
    int updates_this_pass = 0;
    int frames_since_flip = 0;

    int budget = 0;           // Left in this period. Negative, it is a debt to the next.
    int64_t used = 0;         // Cycles since the last flip,
    int64_t system_used = 0;  // and the system's part of them.
    int64_t used_before_update = 0;
    int collections = 0;  // Asked for in this period.

    bool is_in_callback() const { return stage == Stage::update || stage == Stage::draw; }
};

// What stat(1) came to at each flip. Starting up does not count.
struct CpuUse {
    Fixed last;
    Fixed peak;
    int64_t flips = 0;

    void note(int64_t raw) {
        last = {static_cast<int32_t>(std::min<int64_t>(raw, INT32_MAX))};
        peak = std::max(peak, last);
        ++flips;
    }
};

}  // namespace mote
