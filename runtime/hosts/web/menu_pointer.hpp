// Lets a tap or a click choose from the console's pause menu. The menu knows only buttons, so this presses
// the ones that lead to the entry, and the console is none the wiser.
#pragma once

#include <optional>

#include "runtime/console/input.hpp"
#include "runtime/console/pause_menu.hpp"

namespace mote {

class MenuPointer {
public:
    // Call before each step. It takes the clicks that are meant for the menu out of `input`, and adds
    // buttons.
    void steer(const PauseMenu& menu, Input& input);

private:
    std::optional<int> wanted_;  // The entry that was clicked, until it has been chosen.
    bool has_pressed_ = false;   // In the last frame, so in this one the button must come up.
    // Online, a press acts some frames late. The next must wait for that, or it would overshoot.
    int pressed_at_entry_ = 0;
    int frames_to_wait_ = 0;
    bool was_down_ = false;
    bool is_menu_click_ = false;  // The mouse has been down since the menu was open.
};

}  // namespace mote
