// A game pad, apart from any library that reads one.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include "runtime/machine/buttons.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote {

// All that can be pressed. Up to the triggers, the numbers are those of SDL's controller buttons.
enum class PadButton : uint8_t {
    a,
    b,
    x,
    y,
    select,
    guide,
    start,
    left_stick,
    right_stick,
    left_shoulder,
    right_shoulder,
    up,
    down,
    left,
    right,
    share,
    paddle_1,
    paddle_2,
    paddle_3,
    paddle_4,
    left_trigger,
    right_trigger,
    left_stick_left,
    left_stick_right,
    left_stick_up,
    left_stick_down,
    right_stick_left,
    right_stick_right,
    right_stick_up,
    right_stick_down,
};
constexpr size_t pad_button_count = static_cast<size_t>(PadButton::right_stick_down) + 1;

constexpr bool is_tilt(PadButton button) {
    return button >= PadButton::left_stick_left;
}

struct PadState {
    static constexpr int full_tilt = 32767;

    std::bitset<pad_button_count> down;
    Point left_stick;
    Point right_stick;

    bool has(PadButton button) const { return down[static_cast<size_t>(button)]; }
    void set(PadButton button, bool is_down = true) { down[static_cast<size_t>(button)] = is_down; }
};

// For each player, the pad that is plugged in.
using PadStates = std::array<std::optional<PadState>, player_count>;

}  // namespace mote
