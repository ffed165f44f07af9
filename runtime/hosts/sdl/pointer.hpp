// The mouse.
#pragma once

#include "runtime/console/console_state.hpp"
#include "runtime/hosts/sdl/sdl.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote {

class Pointer {
public:
    // A cart that uses the mouse draws its own pointer, and may lock it to read its motion.
    using Mode = PointerMode;

    void set_mode(Mode mode);
    void handle(const SDL_Event& event);

    // Adds all but the position, which is in the window's points.
    void read(Input& input);
    Point position() const { return position_; }

private:
    Mode mode_ = Mode::shown;
    Point position_;
    int buttons_ = 0;
    int unread_buttons_ = 0;
    int wheel_ = 0;
    Point motion_;
};

}  // namespace mote
