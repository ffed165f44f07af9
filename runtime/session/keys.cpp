#include "runtime/session/keys.hpp"

#include <algorithm>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

struct Binding {
    PlayerButton target;
    std::array<Key, 4> keys;  // Physical keys, so that they are in the same place in every layout.
};

constexpr Binding bindings[] = {
    {{0, Button::left}, {Key::left}},
    {{0, Button::right}, {Key::right}},
    {{0, Button::up}, {Key::up}},
    {{0, Button::down}, {Key::down}},
    {{0, Button::o}, {letter_key('z'), letter_key('c'), letter_key('n')}},
    {{0, Button::x}, {letter_key('x'), letter_key('v'), letter_key('m')}},
    {{0, Button::pause}, {Key::enter, Key::keypad_enter, letter_key('p'), Key::escape}},
    {{1, Button::left}, {letter_key('s')}},
    {{1, Button::right}, {letter_key('f')}},
    {{1, Button::up}, {letter_key('e')}},
    {{1, Button::down}, {letter_key('d')}},
    {{1, Button::o}, {Key::left_shift, Key::tab, letter_key('w')}},
    {{1, Button::x}, {letter_key('a'), letter_key('q')}},
};

}  // namespace

std::optional<PlayerButton> button_of(Key key) {
    for (const Binding& binding : bindings)
        if (key != Key::none && std::ranges::count(binding.keys, key) > 0) return binding.target;
    return std::nullopt;
}

std::string_view control_character(Key key) {
    switch (key) {
        case Key::backspace: return "\b";
        case Key::tab: return "\t";
        case Key::enter:
        case Key::keypad_enter: return "\r";
        case Key::escape: return "\x1b";
        default: return "";
    }
}

void Keys::Set::set(Key key, bool is_down) {
    if (key == Key::none) return;
    down[static_cast<size_t>(key)] = is_down;
    if (is_down) unread.set(static_cast<size_t>(key));
}

std::bitset<256> Keys::Set::read() {
    return std::exchange(unread, {}) | down;
}

void Keys::handle(const KeyEvent& event) {
    const bool is_down = event.action != KeyEvent::Action::release;
    keys_.set(event.key, is_down);
    if (!is_down || (event.action == KeyEvent::Action::press && !event.command && !event.alt))
        button_keys_.set(event.key, is_down);
}

void Keys::type(std::string_view utf8, bool is_shifted) {
    const std::string text = to_p8scii(utf8);
    const bool is_ascii = std::ranges::all_of(utf8, [](uint8_t byte) { return byte < 0x80; });
    if (!is_ascii && text == utf8) return;  // The console has no such character.
    for (const char code : text) {
        const int letter = (code | 0x20) - 'a';
        const bool is_letter = letter >= 0 && letter < 26;
        typed_ += is_letter ? static_cast<char>((is_shifted ? first_wide_glyph : 'a') + letter) : code;
    }
}

void Keys::read(Input& input) {
    const auto held = button_keys_.read();
    for (const auto& [target, keys] : bindings)
        for (const Key key : keys)
            if (held[static_cast<size_t>(key)]) input.held.pads[target.player] |= bit(target.button);
    input.held.keys = keys_.read();
    input.moment.typed = std::exchange(typed_, {});
}

}  // namespace mote
