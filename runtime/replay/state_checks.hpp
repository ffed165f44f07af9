// A state is a stranger's file, and the console takes its own fields on trust. So each field that is used as
// an index, a size, a divisor, a loop's bound or a file's name, or that could overflow, is checked as it is
// read.
//
// A check may never refuse what a real play can reach. So its bounds are those that make the field safe to
// use, and not the narrowest. Memory and the screen can hold anything, and are not looked at.
#pragma once

#include "runtime/base/bytes.hpp"
#include "runtime/console/console_state.hpp"

namespace mote {

// Checks the state, with the carts and saves that it holds. These all throw BadData.
void check_state(const ConsoleState& state);

// Its parts, in cart_checks.cpp and sound_checks.cpp.
void check_carried_cart(const Cart& cart);
void check_painted_frames(const PaintedFrames& painted, const Assets& assets);
void check_played_maps(const std::vector<TileMap>& maps, const Assets& assets);
void check_audio(const Audio& audio, const Assets& assets);

// Checks the fields of one subject, and gives the same cause for any of them.
struct Expect {
    const char* what_is_wrong;

    void that(bool is_right) const { expect_data(is_right, what_is_wrong); }
    void within(int64_t value, int64_t least, int64_t most) const { that(value >= least && value <= most); }
    template <class Enum>
    void up_to(Enum value, Enum last) const {
        within(static_cast<int64_t>(value), 0, static_cast<int64_t>(last));
    }
    // Of a counter that goes up in every frame. It takes a year to get here, and has weeks left to run.
    void count(int value) const { within(value, 0, INT32_MAX - (1 << 27)); }
};

}  // namespace mote
