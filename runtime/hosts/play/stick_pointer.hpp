// A pad's stick as the mouse, for a cart that has turned the mouse on.
#pragma once

#include <optional>

#include "runtime/console/console_state.hpp"
#include "runtime/hosts/settings/bindings.hpp"

namespace mote {

class StickPointer {
public:
    // Call once a frame. The pointer is the stick's from when that moves or clicks until the real mouse
    // moves. What the pad does as a mouse is taken out of `pad`, so that it presses no button as well.
    void follow(PadState& pad, const Bindings& bindings, PointerMode mode, Input& input);
    void follow_real_mouse(Input& input);

private:
    std::optional<Point> real_;
    std::optional<Point> place_;  // In 256ths of a pixel.
    Point unreported_;            // Motion of less than a pixel, in the same unit.
};

}  // namespace mote
