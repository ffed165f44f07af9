#include "runtime/hosts/terminal/controls.hpp"

#include <utility>

#include "runtime/cart/p8scii.hpp"

namespace mote {

void Controls::take(const Message& message, const Layout& layout) {
    if (const auto* stroke = std::get_if<message::Stroke>(&message)) strike(*stroke);
    if (const auto* report = std::get_if<message::Mouse>(&message)) move(*report, layout);
    if (const auto* paste = std::get_if<message::Paste>(&message)) moment_.pasted = to_p8scii(paste->text);
    if (const auto* mode = std::get_if<message::KeyboardMode>(&message))
        reports_releases_ = mode->reports_releases;
    if (std::holds_alternative<message::FocusLost>(message)) release_all();
}

void Controls::strike(const message::Stroke& stroke) {
    const KeyEvent& event = stroke.event;
    const bool is_release = event.action == KeyEvent::Action::release;
    keys_.type(stroke.text, event.shift);
    if (!reports_releases_) {
        if (!is_release) releases_.strike(event);
        return;
    }
    events_.push_back(event);
    if (is_release) {
        down_.erase(event.key);
    } else {
        down_.insert(event.key);
    }
}

void Controls::move(const message::Mouse& report, const Layout& layout) {
    const Point pixel = layout.pixel_at(report.cell);
    const Point motion = pixel - pointer_.value_or(pixel);
    pointer_ = pixel;
    moment_.motion_x += motion.x;
    moment_.motion_y += motion.y;
    moment_.wheel += report.wheel;
    buttons_ = (buttons_ | report.pressed) & ~report.released;
    unread_buttons_ |= report.pressed;
}

void Controls::release_all() {
    for (const Key key : std::exchange(down_, {})) events_.push_back({key, KeyEvent::Action::release});
    buttons_ = 0;
}

std::vector<KeyEvent> Controls::next_frame() {
    std::vector<KeyEvent> events = releases_.next_frame();
    for (const KeyEvent& event : std::exchange(events_, {})) events.push_back(event);
    for (const KeyEvent& event : events) keys_.handle(event);
    return events;
}

Input Controls::read(bool is_pointer_locked) {
    Input input{.moment = std::exchange(moment_, {})};
    if (!is_pointer_locked) input.moment.motion_x = input.moment.motion_y = 0;
    keys_.read(input);
    const Point pixel = pointer_.value_or(Point{});
    input.held.mouse = {pixel.x, pixel.y, buttons_ | std::exchange(unread_buttons_, 0)};
    return input;
}

void Controls::skip() {
    moment_.pasted = read(false).moment.pasted;
}

}  // namespace mote
