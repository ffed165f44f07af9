// SDL's events, as a device would send them.
#pragma once

#include <string_view>

#include "runtime/console/input.hpp"
#include "runtime/hosts/sdl/sdl.hpp"

namespace mote::test {

inline SDL_Event key_down(SDL_Scancode scancode, SDL_Keycode key = SDLK_UNKNOWN,
                          Uint16 modifiers = KMOD_NONE) {
    return {.key = {.type = SDL_KEYDOWN, .keysym = {scancode, key, modifiers}}};
}

inline SDL_Event key_up(SDL_Scancode scancode) {
    return {.key = {.type = SDL_KEYUP, .keysym = {scancode}}};
}

inline SDL_Event text_input(std::string_view utf8) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    utf8.copy(event.text.text, sizeof event.text.text - 1);
    return event;
}

template <typename Device>
Input read_after(Device& device, std::initializer_list<SDL_Event> events) {
    for (const SDL_Event& event : events) device.handle(event);
    Input input;
    device.read(input);
    return input;
}

}  // namespace mote::test
