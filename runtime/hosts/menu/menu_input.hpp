// Turns the console's input into what a menu wants: presses, which repeat while a direction is held, and
// clicks.
#pragma once

#include <optional>

#include "runtime/console/input.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote {

struct MenuPresses {
    uint8_t buttons = 0;           // Of any player.
    int repeats = 0;               // How often they have repeated, or 0 if they have just gone down.
    std::optional<Point> pointer;  // Where the mouse has just moved or clicked.
    bool is_click = false;
    bool is_right_click = false;
    int wheel = 0;

    bool has(Button button) const { return (buttons & bit(button)) != 0; }
    // -1, 0 or 1.
    int across() const { return has(Button::right) - has(Button::left); }
    int down() const { return has(Button::down) - has(Button::up); }
};

uint8_t buttons_of_all(const Pads& pads);

// What a menu did with the presses, which decides the sound that is heard.
enum class MenuSound { none, move, choose, back, refuse };

class MenuInput {
public:
    // Call once a frame.
    MenuPresses follow(const Input& input);
    // Whatever is down at the next call does not count until it has been let go.
    void ignore_held() { *this = {}; }

private:
    uint8_t buttons_ = UINT8_MAX;
    uint8_t repeating_ = 0;
    int frames_held_ = 0;
    std::optional<Mouse> mouse_;
};

}  // namespace mote
