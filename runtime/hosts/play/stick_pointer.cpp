#include "runtime/hosts/play/stick_pointer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote {
namespace {

constexpr int subpixels = 256;

// Slow near the middle, for aiming, and across the screen in under a second at full tilt.
int speed_at(int tilt) {
    constexpr double dead_zone = 0.2, fastest = 2.5;
    const double push =
        std::max(0.0, std::abs(tilt) / double{PadState::full_tilt} - dead_zone) / (1 - dead_zone);
    return static_cast<int>(std::copysign(push * (0.2 + 0.8 * push) * fastest * subpixels, tilt));
}

bool take(PadState& pad, const std::vector<PadButton>& buttons) {
    bool is_down = false;
    for (const PadButton button : buttons) {
        is_down = is_down || pad.has(button);
        pad.set(button, false);
    }
    return is_down;
}

}  // namespace

void StickPointer::follow_real_mouse(Input& input) {
    const Point real{input.held.mouse.x, input.held.mouse.y};
    if (std::exchange(real_, real) != real) place_.reset();
    if (!place_) return;
    input.held.mouse.x = place_->x / subpixels;
    input.held.mouse.y = place_->y / subpixels;
}

void StickPointer::follow(PadState& pad, const Bindings& bindings, PointerMode mode, Input& input) {
    if (mode == PointerMode::shown || bindings.stick_mouse == StickMouse::off) return;
    using enum PadButton;
    // Nothing is taken from the right stick or the triggers, which are no buttons unless the player says so.
    Point tilt = pad.right_stick;
    int buttons = (pad.has(right_trigger) ? 1 : 0) | (pad.has(left_trigger) ? 2 : 0);
    if (bindings.stick_mouse == StickMouse::left) {
        // This is for a pad with little else, which may have no stick but its directions.
        const auto way = [&](PadAction less, PadAction more) {
            const int across = take(pad, bindings.of(more));
            return (across - take(pad, bindings.of(less))) * PadState::full_tilt * 2 / 3;
        };
        const Point directions{way(PadAction::left, PadAction::right), way(PadAction::up, PadAction::down)};
        tilt =
            speed_at(pad.left_stick.x) != 0 || speed_at(pad.left_stick.y) != 0 ? pad.left_stick : directions;
        buttons |=
            (take(pad, bindings.of(PadAction::o)) ? 1 : 0) | (take(pad, bindings.of(PadAction::x)) ? 2 : 0);
    }
    const Point step{speed_at(tilt.x), speed_at(tilt.y)};
    if (step == Point{} && buttons == 0) return;

    const Point real = real_.value_or(Point{});
    const bool is_on_screen = Rect{1, 1, screen_side, screen_side}.contains(real);
    const Point first = is_on_screen ? real : Point{screen_side / 2, screen_side / 2};
    const Point place = place_.value_or(Point{first.x * subpixels, first.y * subpixels}) + step;
    constexpr int last = screen_side * subpixels - 1;
    place_ = {std::clamp(place.x, 0, last), std::clamp(place.y, 0, last)};
    input.held.mouse = {place_->x / subpixels, place_->y / subpixels, input.held.mouse.buttons | buttons};
    if (mode != PointerMode::locked) return;

    constexpr int host_pixels = 4;  // To one of the console's, in a usual window.
    unreported_ = unreported_ + Point{step.x * host_pixels, step.y * host_pixels};
    input.moment.motion_x += unreported_.x / subpixels;
    input.moment.motion_y += unreported_.y / subpixels;
    unreported_ = {unreported_.x % subpixels, unreported_.y % subpixels};
}

}  // namespace mote
