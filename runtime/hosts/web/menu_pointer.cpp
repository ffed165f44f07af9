#include "runtime/hosts/web/menu_pointer.hpp"

#include <algorithm>
#include <utility>

namespace mote {
namespace {

std::optional<int> entry_at(const PauseMenu& menu, Point point) {
    constexpr int margin = 5;
    constexpr int row_height = 8;
    const Rect box = menu.box();
    if (!box.contains(point)) return std::nullopt;
    return (std::clamp(point.y, box.top + margin, box.bottom - margin - 1) - box.top - margin) / row_height;
}

}  // namespace

void MenuPointer::steer(const PauseMenu& menu, Input& input) {
    Mouse& mouse = input.held.mouse;
    const bool is_down = (mouse.buttons & 1) != 0;
    const bool is_click = !std::exchange(was_down_, is_down) && is_down;
    is_menu_click_ = mouse.buttons != 0 && (menu.is_open || is_menu_click_);
    if (is_menu_click_) mouse.buttons = 0;

    if (!menu.is_open) {
        wanted_.reset();
    } else if (is_click) {
        wanted_ = entry_at(menu, {mouse.x, mouse.y});
    }
    const bool has_acted = !menu.is_open || menu.selected != pressed_at_entry_;
    frames_to_wait_ = has_acted ? 0 : std::max(frames_to_wait_ - 1, 0);
    if (std::exchange(has_pressed_, false) || frames_to_wait_ > 0 || !wanted_) return;

    constexpr int longest_wait = 15;
    has_pressed_ = true;
    pressed_at_entry_ = menu.selected;
    frames_to_wait_ = longest_wait;
    if (*wanted_ == menu.selected) {
        wanted_.reset();
        input.held.pads[0] |= bit(Button::o);
    } else {
        input.held.pads[0] |= bit(*wanted_ < menu.selected ? Button::up : Button::down);
    }
}

}  // namespace mote
