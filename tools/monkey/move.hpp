// Input as the monkey keeps it: small, and easy to cut up.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/replay/input_log.hpp"

namespace mote::monkey {

// The same input, held for some frames.
struct Move {
    // What is pressed. It is smaller than an Input, since each checkpoint keeps all the moves that led to it.
    struct Hands {
        Pads pads{};
        int16_t mouse_x = 0;
        int16_t mouse_y = 0;
        uint8_t mouse_buttons = 0;
        uint8_t key = 0;  // A scancode, or 0 for none.

        // In the move's first frame only.
        char typed = 0;
        int8_t wheel = 0;
        int8_t motion_x = 0;
        int8_t motion_y = 0;

        // With nothing pressed, and the mouse left where it is.
        Hands let_go() const { return {.mouse_x = mouse_x, .mouse_y = mouse_y}; }
        Hands still_held() const { return {pads, mouse_x, mouse_y, mouse_buttons, key}; }

        bool operator==(const Hands&) const = default;
    };

    Hands hands;
    int frames = 1;

    bool operator==(const Move&) const = default;
};

using Moves = std::vector<Move>;

Input input_of(const Move::Hands& hands);

// Adds a move, or lengthens the last one if that gives the same input.
void append(Moves& moves, const Move& move);

// The moves from frame 0, and then nothing pressed.
InputLog log_of(std::span<const Move> moves, int64_t first_frame = 0);

}  // namespace mote::monkey
