// The input that a host gives the console for one frame: buttons, mouse, keyboard, pastes and dropped files.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>

#include "runtime/machine/buttons.hpp"

namespace mote {

struct Mouse {
    int x = 0;  // In the console's pixels.
    int y = 0;
    int buttons = 0;  // 1 left, 2 right, 4 middle.

    bool operator==(const Mouse&) const = default;
};

// What the cart's clock is set to. It then moves on with the frames.
struct ClockTime {
    int64_t date = 0;    // Seconds since 1970.
    int utc_offset = 0;  // Seconds by which local time is ahead.

    bool operator==(const ClockTime&) const = default;
};

// All that the player does in one frame.
struct Input {
    // What lasts from frame to frame.
    struct Held {
        Pads pads{};
        Mouse mouse;
        std::bitset<256> keys;  // By SDL scancode.
        int controllers = 0;

        bool operator==(const Held&) const = default;
    };

    // What happens in this frame only.
    struct Moment {
        int wheel = 0;
        int motion_x = 0;  // In the host's pixels, while the pointer is locked.
        int motion_y = 0;
        std::string typed;   // P8SCII.
        std::string pasted;  // The host's clipboard as P8SCII, when the player pastes.
        std::string dropped_file;
        std::string dropped_image;  // 16-bit width and height, then a colour for each pixel.
        std::optional<ClockTime> clock{};

        bool operator==(const Moment&) const = default;
    };

    Held held;
    Moment moment;

    bool operator==(const Input&) const = default;
};

}  // namespace mote
