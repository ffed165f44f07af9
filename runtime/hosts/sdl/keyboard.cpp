#include "runtime/hosts/sdl/keyboard.hpp"

namespace mote {
namespace {

Key key_at(int scancode) {
    return scancode >= 0 && scancode <= UINT8_MAX ? static_cast<Key>(scancode) : Key::none;
}

// Such a key as Escape may have been moved, and then acts by its meaning and not by its place.
Key key_meaning(SDL_Keycode symbol) {
    switch (symbol) {
        case SDLK_BACKSPACE: return Key::backspace;
        case SDLK_TAB: return Key::tab;
        case SDLK_RETURN:
        case SDLK_KP_ENTER: return Key::enter;
        case SDLK_ESCAPE: return Key::escape;
        default: return Key::none;
    }
}

// A layout with no Latin letters has its shortcuts where a US keyboard has them.
SDL_Keycode shortcut_symbol(const SDL_Keysym& key) {
    constexpr SDL_Keycode first_beyond_latin = 0x370;
    if (key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_Z) return key.sym;
    if (key.sym >= SDLK_a && key.sym <= SDLK_z) return key.sym;
    const SDL_Keycode letter = SDLK_a + (key.scancode - SDL_SCANCODE_A);
    // Greek and Hebrew have punctuation in place of Q. So has Dvorak, but with a Q elsewhere.
    const bool is_beyond_latin = key.sym >= first_beyond_latin && (key.sym & SDLK_SCANCODE_MASK) == 0;
    return is_beyond_latin || SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN ? letter : key.sym;
}

}  // namespace

KeyEvent to_key_event(const SDL_KeyboardEvent& event) {
    using enum KeyEvent::Action;
    const SDL_Keysym& key = event.keysym;
    const KeyEvent::Action going_down = event.repeat != 0 ? repeat : press;
    return {.key = key_at(key.scancode),
            .action = event.type == SDL_KEYUP ? release : going_down,
            .symbol = static_cast<char32_t>(shortcut_symbol(key)),
            .shift = (key.mod & KMOD_SHIFT) != 0,
            .alt = (key.mod & KMOD_ALT) != 0,
            .command = (key.mod & command_keys) != 0};
}

void Keyboard::handle(const SDL_Event& event) {
    if (event.type == SDL_TEXTINPUT) keys_.type(event.text.text, is_shifted_);
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;
    const KeyEvent key = to_key_event(event.key);
    keys_.handle(key);
    if (event.type == SDL_KEYUP) return;
    is_shifted_ = key.shift;
    // SDL does not count these characters as text.
    if (!key.command && !key.alt) keys_.type(control_character(key_meaning(event.key.keysym.sym)), false);
}

}  // namespace mote
