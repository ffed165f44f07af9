// What the window and the terminal each supply to a Play.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "runtime/hosts/settings/input_names.hpp"
#include "runtime/session/driver.hpp"

namespace mote {

class PlayHost {
public:
    // Of the keyboard and the mouse.
    virtual Input take_input() = 0;
    // What is tapped or typed while time stands still must not pile up for the cart. A paste does wait.
    virtual void skip_input() = 0;
    virtual void sound(std::span<const int16_t> samples) = 0;

    virtual void follow_frame(const Driver::Effects& /*effects*/) {}
    // What is down, or has been since the last call.
    virtual PadStates take_pads() { return {}; }
    virtual void bind_keys(const KeyBindings& /*bindings*/) {}
    // What is printed on that key of the player's keyboard.
    virtual std::string label_of(Key key) const { return name_of(key); }
    // Nothing if there is no window.
    virtual std::optional<bool> is_fullscreen() const { return std::nullopt; }
    virtual void toggle_fullscreen() {}

protected:
    ~PlayHost() = default;
};

}  // namespace mote
