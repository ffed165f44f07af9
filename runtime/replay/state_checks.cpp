#include "runtime/replay/state_checks.hpp"

#include "runtime/base/bytes.hpp"

namespace mote {

void check_state(const ConsoleState& state) {
    expect_data(state.game.first_cart && state.running.cart, "there is no cart");
    expect_data(!state.loop.is_paused, "a frame is stopped half way");
}

}  // namespace mote
