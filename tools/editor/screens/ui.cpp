#include "tools/editor/screens/ui.hpp"

#include <algorithm>
#include <array>

#include "runtime/machine/font.hpp"

namespace mote::editor {
namespace {

constexpr int repeat_delay = 18;
constexpr int repeat_interval = 4;
constexpr int first_modifier = 224;  // Ctrl, Shift, Alt and Command on the left, then on the right.

}  // namespace

void Ui::begin(const Input& input) {
    before_ = now_.held;
    now_ = input;
    if (before_.mouse.buttons == 0) press_ = pointer();
    frames_held_ = now_.held.keys == before_.keys ? frames_held_ + 1 : 0;
    hint.clear();
    clip(bounds());
    fill(bounds(), ink::navy);
}

bool Ui::is_stirred_by(const Input& input) const {
    return input != Input{.held = now_.held} || input.held.keys.any() || input.held.mouse.buttons != 0;
}

bool Ui::hover(Rect area, std::string_view about) {
    const bool is_over = !ignores_input && area.contains(pointer());
    if (is_over && !about.empty()) hint = about;
    return is_over;
}

bool Ui::clicked(Rect area, int button) const {
    return dragged(area, button) && (before_.mouse.buttons & button) == 0;
}

bool Ui::dragged(Rect area, int button) const {
    return !ignores_input && (now_.held.mouse.buttons & button) != 0 && area.contains(press_);
}

bool Ui::released(Rect area) const {
    return !ignores_input && (before_.mouse.buttons & ~now_.held.mouse.buttons & left_button) != 0 &&
           area.contains(press_);
}

Point Ui::arrows() const {
    const bool repeats = frames_held_ >= repeat_delay && frames_held_ % repeat_interval == 0;
    const auto step = [&](Key key) { return repeats ? held(key) : pressed(key); };
    return {step(Key::right) - step(Key::left), step(Key::down) - step(Key::up)};
}

bool Ui::is_shifted() const {
    return now_.held.keys[first_modifier + 1] || now_.held.keys[first_modifier + 5];
}

bool Ui::is_commanded() const {
    return std::ranges::any_of(std::array{0, 3, 4, 7},
                               [&](int key) { return now_.held.keys[first_modifier + key]; });
}

bool Ui::button(Point corner, Icon picture, std::string_view about, char key, bool is_on) {
    const Rect area = Rect::sized(corner, 8, 8);
    const bool is_over = hover(area, about);
    if (is_on) fill(Rect::sized(corner, 7, 7), ink::white);
    icon(picture, corner + Point{1, 1}, is_on ? ink::navy : is_over ? ink::yellow : ink::silver);
    return clicked(area) || typed(key);
}

bool Ui::label_button(Rect area, std::string_view label, std::string_view about, bool is_on) {
    const bool is_over = hover(area, about);
    if (is_on) fill(area, ink::white);
    text(label.substr(0, (area.width() - 1) / glyph_width), area.corner() + Point{1, 1},
         is_on     ? ink::navy
         : is_over ? ink::yellow
                   : ink::silver);
    return clicked(area);
}

bool Ui::number(Point corner, std::string_view label, int& value, int least, int most,
                std::string_view about) {
    const int indent = glyph_width * static_cast<int>(label.size()) + 2;
    const Rect area =
        Rect::sized(corner, indent + glyph_width * static_cast<int>(std::to_string(most).size()), 7);
    const int step = (clicked(area) - clicked(area, right_button) + wheel(area)) * (is_shifted() ? 8 : 1);
    if (step != 0) value = std::clamp(value + step, least, most);
    text(label, corner + Point{1, 1}, ink::lavender);
    text(std::to_string(value), corner + Point{indent, 1}, hover(area, about) ? ink::yellow : ink::white);
    return step != 0;
}

}  // namespace mote::editor
