// The editor's immediate-mode controls: one call both draws a control and returns what the user did to it.
#pragma once

#include <string>

#include "runtime/console/input.hpp"
#include "tools/editor/screens/painter.hpp"

namespace mote::editor {

// SDL's scancodes.
enum class Key {
    home = 74,
    erase = 76,
    end = 77,
    right = 79,
    left = 80,
    down = 81,
    up = 82,
    space = 44,
    f1 = 58,
    f2 = 59
};

// What Ctrl and a letter type.
constexpr char ctrl(char letter) {
    return static_cast<char>(letter - 'a' + 1);
}

constexpr int left_button = 1, right_button = 2, middle_button = 4;

class Ui : public Painter {
public:
    void begin(const Input& input);

    // While this is set, controls are drawn but ignore input, as they must behind a dialog.
    bool ignores_input = false;
    std::string hint;

    const Input::Held& all_held() const { return now_.held; }
    bool is_stirred_by(const Input& input) const;  // Something is down, or is not as in the last frame.
    Point pointer() const { return {now_.held.mouse.x, now_.held.mouse.y}; }
    Point motion() const { return pointer() - Point{before_.mouse.x, before_.mouse.y}; }
    bool is_pointer_down() const { return now_.held.mouse.buttons != 0; }
    bool hover(Rect area, std::string_view about = {});
    bool clicked(Rect area, int button = left_button) const;
    // The button went down in `area`, and is still down.
    bool dragged(Rect area, int button = left_button) const;
    bool released(Rect area) const;
    int wheel(Rect area) const { return !ignores_input && area.contains(pointer()) ? now_.moment.wheel : 0; }

    std::string_view typed() const { return ignores_input ? std::string_view() : now_.moment.typed; }
    bool typed(char code) const { return code != 0 && typed().find(code) != std::string_view::npos; }
    std::string_view pasted() const { return ignores_input ? std::string_view() : now_.moment.pasted; }
    bool held(Key key) const { return !ignores_input && now_.held.keys[static_cast<int>(key)]; }
    bool pressed(Key key) const { return held(key) && !before_.keys[static_cast<int>(key)]; }
    Point arrows() const;  // The step that the arrow keys ask for in this frame. A held key repeats.
    bool is_shifted() const;
    bool is_commanded() const;

    // These return whether the button was clicked, or its key typed. An icon's button is 8x8 pixels, and
    // `about` is the hint that shows while the pointer is over it.
    bool button(Point corner, Icon picture, std::string_view about, char key = 0, bool is_on = false);
    bool label_button(Rect area, std::string_view label, std::string_view about, bool is_on = false);
    // A click or the wheel raises the value, and a right click lowers it.
    bool number(Point corner, std::string_view label, int& value, int least, int most,
                std::string_view about);

private:
    Input now_;
    Input::Held before_;
    Point press_;
    int frames_held_ = 0;
};

}  // namespace mote::editor
