// The keyboard, from SDL's events.
#pragma once

#include "runtime/hosts/sdl/sdl.hpp"
#include "runtime/session/keys.hpp"

namespace mote {

// Control, or Command on a Mac.
constexpr int command_keys = KMOD_CTRL | KMOD_GUI;

KeyEvent to_key_event(const SDL_KeyboardEvent& event);

class Keyboard {
public:
    void handle(const SDL_Event& event);
    void read(Input& input) { keys_.read(input); }
    void bind(const KeyBindings& bindings) { keys_.bindings = bindings; }

private:
    Keys keys_;
    bool is_shifted_ = false;
};

}  // namespace mote
