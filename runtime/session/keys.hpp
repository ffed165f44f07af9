// Turns a host's key events into the console's input: two players' buttons, held keys and typed text.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "runtime/console/input.hpp"

namespace mote {

// A physical key, named for what a US keyboard has there. The numbers are USB's, as SDL's scancodes are.
enum class Key : uint8_t {
    none = 0,
    a = 4,
    enter = 40,
    escape,
    backspace,
    tab,
    f1 = 58,
    f2,
    f3,
    f4,
    f5,
    f6,
    f7,
    f8,
    f9,
    f10,
    f11,
    f12,
    insert = 73,
    home,
    page_up,
    erase,
    end,
    page_down,
    right,
    left,
    down,
    up,
    keypad_enter = 88,
    left_control = 224,
    left_shift,
    left_alt,
    left_command,
    right_control,
    right_shift,
    right_alt,
    right_command,
};

constexpr Key letter_key(char lower_case) {
    return static_cast<Key>(static_cast<int>(Key::a) + lower_case - 'a');
}

struct KeyEvent {
    enum class Action { press, repeat, release };

    Key key = Key::none;
    Action action = Action::press;
    char32_t symbol = 0;  // The key's character in the user's layout, without Shift. Shortcuts go by this.
    bool shift = false;
    bool alt = false;
    bool command = false;  // Control, or Command on a Mac.

    bool operator==(const KeyEvent&) const = default;
};

struct PlayerButton {
    int player;
    Button button;

    bool operator==(const PlayerButton&) const = default;
};

// The keys of each button, for the two players who can share a keyboard. They are physical keys, so that they
// are in the same place in every layout.
struct KeyBindings {
    using Player = std::array<std::vector<Key>, button_count>;

    std::optional<PlayerButton> button_of(Key key) const;
    const std::vector<Key>& of(PlayerButton target) const {
        return players.at(target.player)[static_cast<size_t>(target.button)];
    }
    bool operator==(const KeyBindings&) const = default;

    std::array<Player, 2> players;
    bool are_for_menu = false;
};

const KeyBindings& default_keys();

// What Enter, Tab, Backspace and Escape type. It is empty for any other key.
std::string_view control_character(Key key);

class Keys {
public:
    void handle(const KeyEvent& event);
    void type(std::string_view utf8, bool is_shifted);

    // Adds to `input` the keys and buttons that are down or have been since the last read, and the typed
    // text.
    void read(Input& input);

    KeyBindings bindings = default_keys();

private:
    // A key counts until it has been read, however briefly it was down.
    struct Set {
        std::bitset<256> down;
        std::bitset<256> unread;

        void set(Key key, bool is_down);
        std::bitset<256> read();
    };

    Set keys_;
    Set button_keys_;  // The keys that count as buttons, which leaves out those pressed in a shortcut.
    std::string typed_;
};

}  // namespace mote
