// Turns the local player's live input into that of their seat, frame by frame.
//
// On a long link it is given to a frame a little ahead of the one that is shown. That delay lets it reach the
// others sooner, so that they have less to guess.
#pragma once

#include "runtime/netplay/input_table.hpp"

namespace mote {

class OwnInput {
public:
    static constexpr int longest_delay = 3;

    // Call in each tick. A tap is kept until a frame has taken it.
    void note(const Input& live);
    void suit_delay_to(Netplay::Time ping);

    // Gives the seat its input for the frame `present`, and for those within the delay.
    void add_to(InputTable& inputs, int seat, int64_t present, TrueGame& game);

private:
    Input::Held held_;
    Input unused_;
    int delay_ = 0;
};

}  // namespace mote
