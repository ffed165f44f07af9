// How much of the CPU and memory a cart is using, in a corner of the picture. Captures leave it out.
#pragma once

#include <array>

#include "runtime/console/console.hpp"

namespace mote {

class Meter {
public:
    void toggle() { is_shown_ = !is_shown_; }

    // Call after each step.
    void follow(Console& console);
    void draw(Picture& picture) const;

private:
    bool is_shown_ = false;
    std::array<Fixed, 40> cpu_{};  // Of the last frames that were drawn, the latest last.
    int64_t flips_ = 0;
    int bytes_ = 0;
};

}  // namespace mote
