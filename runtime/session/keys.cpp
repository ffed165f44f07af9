#include "runtime/session/keys.hpp"

#include <algorithm>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/font.hpp"

namespace mote {

const KeyBindings& default_keys() {
    using Player = KeyBindings::Player;
    constexpr auto key = letter_key;
    static const KeyBindings bindings{{Player{{{Key::left},
                                               {Key::right},
                                               {Key::up},
                                               {Key::down},
                                               {key('z'), key('c'), key('n')},
                                               {key('x'), key('v'), key('m')},
                                               {Key::enter, Key::keypad_enter, key('p'), Key::escape}}},
                                       Player{{{key('s')},
                                               {key('f')},
                                               {key('e')},
                                               {key('d')},
                                               {Key::left_shift, Key::tab, key('w')},
                                               {key('a'), key('q')}}}}};
    return bindings;
}

std::optional<PlayerButton> KeyBindings::button_of(Key key) const {
    for (int player = 0; player < std::ssize(players); ++player) {
        for (int button = 0; button < button_count; ++button) {
            const PlayerButton target{player, static_cast<Button>(button)};
            if (std::ranges::count(of(target), key) > 0) return target;
        }
    }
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
    for (size_t player = 0; player < bindings.players.size(); ++player)
        for (int button = 0; button < button_count; ++button)
            for (const Key key : bindings.players[player][button])
                if (held[static_cast<size_t>(key)])
                    input.held.pads[player] |= bit(static_cast<Button>(button));
    input.held.keys = keys_.read();
    input.moment.typed = std::exchange(typed_, {});
}

}  // namespace mote
