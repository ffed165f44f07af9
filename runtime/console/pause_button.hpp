#pragma once

#include <cstdint>

namespace mote {

// Decides when a press of the pause button opens the menu. The cart sees the press for one update, and may
// refuse it; but the menu opens regardless after half a second, if the button is held or the cart is stuck.
class PauseButton {
public:
    void feed(bool is_down, bool is_menu_open) {
        if (is_down && !was_down_ && !is_menu_open) {
            state_ = State::pressed;
            frames_ = 0;
        }
        if (!is_down && state_ == State::refused) state_ = State::idle;
        if (state_ != State::idle && frames_ < INT32_MAX) ++frames_;
        was_down_ = is_down;
    }

    void note_cart_has_read() {
        if (state_ == State::pressed) state_ = State::seen;
    }

    // Call at the end of a frame. `refusal` is the byte of memory that a cart sets to 1 to keep the menu
    // shut. It is cleared once it has been acted on.
    bool opens_menu(bool is_cart_running, bool has_flipped, uint8_t& refusal) {
        bool opens = state_ != State::idle && (!is_cart_running || frames_ > patience);
        if (state_ == State::seen && has_flipped) {
            opens = opens || refusal != 1;
            refusal = 0;
            state_ = State::refused;
        }
        if (opens) state_ = State::idle;
        return opens;
    }

private:
    template <class Archive>
    friend void serialize(Archive& archive, PauseButton& value);

    static constexpr int patience = 30;

    enum class State { idle, pressed, seen, refused };

    State state_ = State::idle;
    int frames_ = 0;  // Since the press.
    bool was_down_ = false;
};

}  // namespace mote
