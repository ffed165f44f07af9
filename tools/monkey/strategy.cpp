#include "tools/monkey/strategy.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace mote::monkey {
namespace {

constexpr uint8_t directions = bit(Button::left) | bit(Button::right) | bit(Button::up) | bit(Button::down);
constexpr int game_buttons = 6;  // All but pause.

// What the keys type, from scancode 4 on.
constexpr int first_key = 4;
constexpr std::string_view key_characters = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\#;'`,./";
constexpr int last_key = 231;

int gestures_in(Style style, Dice& dice) {
    if (style == Style::linger) return 2;
    return style == Style::roam || style == Style::roam_together ? dice.between(3, 16) : dice.between(2, 8);
}

}  // namespace

std::array<int, style_count> shares_of_play(const Controls& controls) {
    const int others = controls.other_players ? 4 : 0;
    return {16, 16, 3 * others, others, controls.mouse ? 16 : 0, controls.keyboard ? 12 : 0, 1, 3, 3};
}

// Most carts want a button let go before the next, but some allow no gap.
Strategy::Strategy(Style style, Dice& dice, const Move::Hands& last)
    : style_(style),
      dice_(dice),
      hands_(last),
      gestures_left_(gestures_in(style, dice)),
      lets_go_next_(dice.one_in(2)),
      keeps_course_(style == Style::roam && dice.one_in(4)) {}

// A lingering episode is not lengthened: timers always show something new, so it would never end.
void Strategy::encourage() {
    if (style_ != Style::linger) gestures_left_ = std::max(gestures_left_, keeps_course_ ? 8 : 2);
}

Gesture Strategy::next(const ConsoleState& state) {
    const Gesture gesture = choose(state);
    hands_ = gesture.move.hands;
    return gesture;
}

Gesture Strategy::choose(const ConsoleState& state) {
    const int period = state.loop.pace.period();
    if (state.menu.is_open && (menu_steps_left_ >= 0 || !is_done())) return use_menu(state.menu);
    --gestures_left_;
    if (std::exchange(lets_go_next_, false) && style_ != Style::roam && style_ != Style::roam_together) {
        return {{hands_.let_go(), period * (dice_.one_in(6) ? dice_.mostly_small(5) : 1)}};
    }

    switch (style_) {
        case Style::tap: return tap(0, static_cast<Button>(dice_.below(game_buttons)), period);
        case Style::tap_others: {
            const int player = dice_.one_in(4) ? dice_.below(player_count) : 1;
            return tap(player, static_cast<Button>(dice_.below(game_buttons)), period);
        }
        case Style::roam: return roam(1, period);
        case Style::roam_together: return roam(dice_.one_in(4) ? player_count : 2, period);
        case Style::point: return point(period);
        case Style::type: return type(period);
        case Style::wait: return {{hands_.let_go(), period * dice_.mostly_small(7)}};
        // A timer shows something new only when it has grown by an eighth.
        case Style::linger: return {{hands_.let_go(), period + static_cast<int>(state.frame / 8)}};
        case Style::pause: break;
    }
    if (std::exchange(has_paused_, true)) return roam(1, period);
    encourage();
    return tap(0, Button::pause, period);
}

// Most presses last for one update. One frame is enough for that, since the console keeps a press until it is
// read.
Gesture Strategy::press(const Move::Hands& hands, int period) {
    lets_go_next_ = !dice_.one_in(4);
    if (dice_.one_in(8)) return {{hands, period * dice_.mostly_small(4)}};
    return {{hands, 1}, period - 1};
}

Gesture Strategy::tap(int player, Button button, int period) {
    Move::Hands hands = hands_.let_go();
    hands.pads[player] = bit(button);
    return press(hands, period);
}

// Keeps to a direction while O and X come and go, as in running and jumping.
uint8_t Strategy::steer(uint8_t pad) {
    pad &= directions;
    if (pad == 0 ? dice_.one_in(2) : !keeps_course_ && dice_.one_in(5)) {
        pad = 1 << dice_.below(4);
        if (dice_.one_in(3)) pad |= 1 << dice_.below(4);
        if (dice_.one_in(8)) pad = 0;
    }
    if (dice_.one_in(3)) pad |= bit(Button::o);
    if (dice_.one_in(3)) pad |= bit(Button::x);
    return pad;
}

Gesture Strategy::roam(int players, int period) {
    Move::Hands hands = hands_.let_go();
    const bool waits = !keeps_course_ && dice_.one_in(12);
    for (int player = 0; player < players && !waits; ++player)
        hands.pads[player] = steer(hands_.pads[player]);
    return {{hands, period * dice_.mostly_small(keeps_course_ || dice_.one_in(8) ? 8 : 5)}};
}

Gesture Strategy::point(int period) {
    constexpr int margin = 4;  // The pointer can leave the screen.
    const bool is_near = dice_.one_in(3);
    const auto place = [&](int from) {
        const int to = is_near ? from + dice_.between(-8, 8) : dice_.between(-margin, screen_side + margin);
        return static_cast<int16_t>(std::clamp(to, -margin, screen_side + margin));
    };
    const auto motion = [](int distance) { return static_cast<int8_t>(std::clamp(distance, -100, 100)); };

    Move::Hands hands = hands_.let_go();
    if (!dice_.one_in(4)) {
        hands.mouse_x = place(hands_.mouse_x);
        hands.mouse_y = place(hands_.mouse_y);
        hands.motion_x = motion(hands.mouse_x - hands_.mouse_x);
        hands.motion_y = motion(hands.mouse_y - hands_.mouse_y);
    }
    if (dice_.one_in(10)) {
        hands.wheel = dice_.one_in(2) ? 1 : -1;
    } else if (!dice_.one_in(4)) {
        hands.mouse_buttons = dice_.one_in(4) ? 1 << dice_.below(3) : 1;
    }
    // Held for whole updates: unlike a button's, a short click is not kept until it is read.
    lets_go_next_ = dice_.one_in(2);
    return {{hands, period * (dice_.one_in(4) ? dice_.mostly_small(4) : 1)}};
}

Gesture Strategy::type(int period) {
    Move::Hands hands = hands_.let_go();
    const int key = dice_.below(static_cast<int>(key_characters.size()));
    hands.key = first_key + key;
    hands.typed = key_characters[key];
    if (dice_.one_in(8)) hands.typed = static_cast<char>(dice_.between(' ', 153));  // Capitals type glyphs.
    if (dice_.one_in(6)) {
        hands.key = dice_.between(first_key, last_key);
        hands.typed = 0;
    }
    lets_go_next_ = dice_.one_in(3);
    return {{hands, period * (dice_.one_in(8) ? dice_.mostly_small(5) : 1)}};
}

// Moves to one of the cart's menu items, or now and then to any entry, and uses it.
Gesture Strategy::use_menu(const PauseMenu& menu) {
    if (hands_ != hands_.let_go()) return {{hands_.let_go()}};
    if (menu_steps_left_ < 0) {
        const auto items =
            static_cast<int>(std::ranges::count_if(menu.items, &std::optional<PauseMenu::Item>::has_value));
        menu_steps_left_ = items > 0 && !dice_.one_in(4) ? dice_.between(1, items) : dice_.below(items + 3);
    }
    Button button = Button::down;
    if (menu_steps_left_-- == 0) {
        --gestures_left_;
        button = dice_.one_in(3) ? static_cast<Button>(dice_.below(2)) : Button::o;
    }
    Move::Hands hands = hands_;
    hands.pads[0] = bit(button);
    return {{hands}};
}

}  // namespace mote::monkey
