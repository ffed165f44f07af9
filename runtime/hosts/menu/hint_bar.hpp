// The line at the foot of a menu that says which key or button does what. A click on a hint presses its
// button.
#pragma once

#include <string>
#include <vector>

#include "runtime/hosts/menu/menu_input.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// What the player presses for O, X and pause, on the device that was last used.
struct ButtonNames {
    std::string o = "o";
    std::string x = "x";
    std::string pause = "pause";
};

struct HintBar {
    static constexpr Rect area{0, 119, screen_side, screen_side};

    struct Hint {
        Button button;
        std::string what;
    };

    void draw(Picture& picture) const;
    void follow_click(MenuPresses& presses) const;

    ButtonNames names;
    std::vector<Hint> hints;
};

}  // namespace mote
