// Makes up input, in several styles. It knows nothing of what the cart does with it.
#pragma once

#include <array>

#include "runtime/console/console_state.hpp"
#include "tools/monkey/controls.hpp"
#include "tools/monkey/dice.hpp"
#include "tools/monkey/move.hpp"

namespace mote::monkey {

enum class Style { tap, roam, tap_others, roam_together, point, type, pause, wait, linger };
constexpr int style_count = 9;

// How much of the play each style deserves in a cart with these controls.
std::array<int, style_count> shares_of_play(const Controls& controls);

// The input between one look at the cart's features and the next.
struct Gesture {
    Move move;
    int rest = 0;  // Frames with nothing pressed, after it.
};

// Makes up the input for one episode, in one style.
class Strategy {
public:
    // `last` is what was pressed before the episode.
    Strategy(Style style, Dice& dice, const Move::Hands& last);

    Gesture next(const ConsoleState& state);

    bool is_done() const { return gestures_left_ <= 0; }
    void encourage();  // Makes the episode last longer, because it has just found something new.

private:
    Gesture choose(const ConsoleState& state);
    Gesture press(const Move::Hands& hands, int period);
    Gesture tap(int player, Button button, int period);
    Gesture roam(int players, int period);
    Gesture point(int period);
    Gesture type(int period);
    Gesture use_menu(const PauseMenu& menu);
    uint8_t steer(uint8_t pad);

    Style style_;
    Dice& dice_;
    Move::Hands hands_;
    int gestures_left_;
    bool lets_go_next_;
    bool keeps_course_;  // Never turns, so as to get far.
    bool has_paused_ = false;
    int menu_steps_left_ = -1;  // Negative until an entry has been decided on.
};

}  // namespace mote::monkey
