// Letters on the screen, for typing with a pad or the mouse.
#pragma once

#include <optional>

#include "runtime/hosts/menu/menu_input.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

class LetterBoard {
public:
    static constexpr Rect area{0, 84, screen_side, 119};

    // Returns what is typed: a letter, '\b' to rub one out, or '\r' when done.
    std::optional<char> feed(const MenuPresses& presses);
    void draw(Picture& picture) const;

private:
    int selected_ = 0;
};

}  // namespace mote
