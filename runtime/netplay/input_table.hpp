// Each seat's input, frame by frame, as far as this side has heard. In a seat's own Input, its buttons are
// player 0's.
#pragma once

#include <array>
#include <deque>

#include "runtime/netplay/netplay.hpp"

namespace mote {

// Cuts a seat's input down to what is shared: its buttons, and for the host also the mouse and the keyboard.
// Pastes, dropped files and the count of controllers stay neutral for everyone.
Input shared_part(const Input& input, int seat);

class InputTable {
public:
    explicit InputTable(int64_t first_frame = 0) : start_(first_frame) {}

    // The first frame for which a seat's input is not known, and the first for which anyone's is not.
    int64_t end(int seat) const { return start_ + std::ssize(inputs_[seat]); }
    int64_t end() const { return end(slowest_seat()); }
    int slowest_seat() const;

    void add(int seat, const Input& input) { inputs_[seat].push_back(input); }
    const Input& at(int seat, int64_t frame) const { return inputs_[seat].at(frame - start_); }

    // What the console is given. A seat that is not known yet is guessed to hold what it last held.
    Input for_console(int64_t frame) const;

    int64_t start() const { return start_; }
    void forget_before(int64_t frame);

private:
    int64_t start_;
    std::array<std::deque<Input>, seat_count> inputs_;
};

}  // namespace mote
