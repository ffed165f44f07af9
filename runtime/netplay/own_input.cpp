#include "runtime/netplay/own_input.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/replay/input_log.hpp"

namespace mote {

void OwnInput::note(const Input& live) {
    held_ = live.held;
    Input now = live;
    now.held.pads[0] |= unused_.held.pads[0];
    now.held.mouse.buttons |= unused_.held.mouse.buttons;
    now.moment.wheel += unused_.moment.wheel;
    now.moment.motion_x += unused_.moment.motion_x;
    now.moment.motion_y += unused_.moment.motion_y;
    now.moment.typed.insert(0, unused_.moment.typed);
    unused_ = shared_part(now, 0);
}

void OwnInput::suit_delay_to(Netplay::Time ping) {
    constexpr double unnoticed_frames = 2;  // A guess that is put right this soon hardly shows.
    constexpr double margin = 0.75;         // Or a ping near the border would change the delay to and fro.
    const double one_way = static_cast<double>(ping.count()) / 2 * frames_per_second / 1000;
    const double suitable = std::clamp(one_way - unnoticed_frames, 0.0, double{longest_delay});
    if (std::abs(suitable - delay_) > margin) delay_ += suitable > delay_ ? 1 : -1;
}

void OwnInput::add_to(InputTable& inputs, int seat, int64_t present, TrueGame& game) {
    while (inputs.end(seat) < std::min(present + delay_ + 1, game.last_frame())) {
        // What the host types leaves their machine only while the cart reads the keyboard.
        const Input live = visible_input(std::exchange(unused_, {.held = held_}), game.console().memory());
        inputs.add(seat, shared_part(game.own_input(inputs.end(seat), live), seat));
        if (inputs.end(seat) > present + delay_) unused_ = {};
    }
}

}  // namespace mote
