#include "runtime/hosts/menu/menu_input.hpp"

#include <utility>

namespace mote {

uint8_t buttons_of_all(const Pads& pads) {
    uint8_t buttons = 0;
    for (const uint8_t pad : pads) buttons |= pad;
    return buttons;
}

MenuPresses MenuInput::follow(const Input& input) {
    constexpr int first_repeat = 20, later_repeats = 4;
    constexpr uint8_t vertical = bit(Button::up) | bit(Button::down);
    constexpr uint8_t horizontal = bit(Button::left) | bit(Button::right);
    const uint8_t held = buttons_of_all(input.held.pads);
    MenuPresses presses{.buttons = static_cast<uint8_t>(held & ~std::exchange(buttons_, held)),
                        .wheel = input.moment.wheel};
    // A stick that strays sideways on its way up or down does not count.
    if ((held & vertical) != 0) presses.buttons &= ~horizontal;

    repeating_ &= held;
    if (repeating_ != 0) ++frames_held_;
    if (presses.buttons != 0) {
        repeating_ = presses.buttons & (vertical | horizontal);
        frames_held_ = 0;
    } else if (repeating_ != 0 && frames_held_ >= first_repeat && frames_held_ % later_repeats == 0) {
        presses.buttons = repeating_;
        presses.repeats = (frames_held_ - first_repeat) / later_repeats + 1;
    }

    const Mouse& mouse = input.held.mouse;
    const Mouse before = std::exchange(mouse_, mouse).value_or(mouse);
    const int clicked = mouse.buttons & ~before.buttons;
    presses.is_click = (clicked & 1) != 0;
    presses.is_right_click = (clicked & 2) != 0;
    if (clicked != 0 || mouse.x != before.x || mouse.y != before.y) presses.pointer = {mouse.x, mouse.y};
    return presses;
}

}  // namespace mote
