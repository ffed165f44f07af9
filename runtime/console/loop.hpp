// The state of the console's main loop, which frame_loop.cpp runs.
//
// A frame is always 1/60 s. A period is the time that the cart has for one picture: one frame at 60 fps, and
// two at 30. A pass is one trip round the loop: one or two updates, a draw and a flip. A flip shows the
// picture that the cart has drawn.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/fixed.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

constexpr int cycles_per_frame = (1 << 23) / frames_per_second;

// Counts of cycles stop here, so that a cart which never flips cannot overflow them. stat(1) is at its
// greatest long before.
constexpr int64_t most_cycles_counted = int64_t{1} << 46;

// How often the cart updates and draws.
struct Pace {
    int fps = 30;
    bool uses_update60 = false;
    bool is_halved = false;  // The last pass took too long, so this one updates twice.

    int period() const { return frames_per_second / fps; }
    bool updates_twice() const { return is_halved || (uses_update60 && fps < 60); }
};

struct Loop {
    // Which of the cart's functions is running. `lookup` is the console's own check of which callbacks the
    // cart defines, and `own_loop` is _mainloop.
    enum class Stage { top_level, init, lookup, update, draw, own_loop };

    // Where a frame has been stopped, if it has. Only a tool that looks inside a cart stops one.
    enum class Phase { between_frames, in_cart, in_menu_item };

    Stage stage = Stage::top_level;
    Phase phase = Phase::between_frames;
    // The frame was stopped between two instructions. It must go on even if the budget is spent.
    bool is_paused = false;
    Pace pace;
    int time = 2;     // What time() gives, in frames.
    int updates = 0;  // Updates since the cart started, counting flips of its own. Animated sprites go by it.

    int frames_to_wait = 0;
    bool is_update_due = false;  // The clock and the buttons must move on before the cart runs again.
    bool holds_screen = false;   // A half-drawn screen is not shown when the cycles run out.
    bool has_flipped = false;
    int updates_this_pass = 0;
    int frames_since_flip = 0;

    int budget = 0;           // Cycles left in this period. An overrun is taken from the next period.
    int64_t used = 0;         // Cycles since the last flip.
    int64_t system_used = 0;  // The part of `used` that counts as system time.
    int64_t used_before_update = 0;
    int collections = 0;  // Garbage collections that the cart has asked for in this period.
    // The live bytes that such collections have gone through, less an allowance for each frame since.
    int bytes_collected = 0;

    bool is_in_callback() const { return stage == Stage::update || stage == Stage::draw; }
};

// The cart's CPU use, as stat(1) gives it, measured at each flip. Start-up does not count.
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
