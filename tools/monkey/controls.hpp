// Tells from a cart's code which input devices are worth trying.
#pragma once

#include <string_view>

namespace mote::monkey {

// What a cart may read besides the first player's buttons. It is a guess from the code, and errs towards yes.
struct Controls {
    bool other_players = false;
    bool mouse = false;
    bool keyboard = false;
};

Controls controls_in(std::string_view code);

}  // namespace mote::monkey
