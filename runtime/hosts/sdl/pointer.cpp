#include "runtime/hosts/sdl/pointer.hpp"

#include <utility>

namespace mote {
namespace {

int button_bit(Uint8 button) {
    switch (button) {
        case SDL_BUTTON_LEFT: return 1;
        case SDL_BUTTON_RIGHT: return 2;
        case SDL_BUTTON_MIDDLE: return 4;
        default: return 0;
    }
}

}  // namespace

void Pointer::set_mode(Mode mode) {
    if (std::exchange(mode_, mode) == mode) return;
    SDL_SetRelativeMouseMode(mode == Mode::locked ? SDL_TRUE : SDL_FALSE);
    SDL_ShowCursor(mode == Mode::shown ? SDL_ENABLE : SDL_DISABLE);
}

void Pointer::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_MOUSEMOTION:
            position_ = {event.motion.x, event.motion.y};
            if (mode_ == Mode::locked) motion_ = motion_ + Point{event.motion.xrel, event.motion.yrel};
            break;
        case SDL_MOUSEBUTTONDOWN:
            buttons_ |= button_bit(event.button.button);
            unread_buttons_ |= buttons_;
            break;
        case SDL_MOUSEBUTTONUP: buttons_ &= ~button_bit(event.button.button); break;
        case SDL_MOUSEWHEEL: wheel_ += event.wheel.y; break;
        default: break;
    }
}

void Pointer::read(Input& input) {
    input.held.mouse.buttons = buttons_ | std::exchange(unread_buttons_, 0);
    input.moment.wheel = std::exchange(wheel_, 0);
    input.moment.motion_x = std::exchange(motion_.x, 0);
    input.moment.motion_y = std::exchange(motion_.y, 0);
}

}  // namespace mote
