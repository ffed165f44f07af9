// The game pads: which buttons are held, for `btn`, and which have just been pressed or repeated, for `btnp`.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/memory.hpp"

namespace mote {

constexpr int player_count = 8;

enum class Button : uint8_t { left, right, up, down, o, x, pause };
constexpr int button_count = 7;

constexpr uint8_t bit(Button button) {
    return static_cast<uint8_t>(1 << static_cast<int>(button));
}

// For each player, a bit for each button.
using Pads = std::array<uint8_t, player_count>;

// The buttons as a cart sees them: they change only when it reads them, once an update.
class Buttons {
public:
    // Notes what is down in this frame. A press is kept until it has been read, however short it was.
    void feed(const Pads& down);

    // Puts the held buttons in memory, and works out which of them count as pressed in this update.
    void read(Memory& memory, int fps);

    // Ignores the buttons that are down until they are let go, as when a menu closes.
    void ignore_held();

    // The buttons that had gone down, or that repeated, at the last read.
    uint8_t pressed(int player) const { return pressed_[player]; }

private:
    template <class Archive>
    friend void serialize(Archive& archive, Buttons& value);

    Pads down_{};
    Pads unread_{};
    Pads ignored_{};
    Pads pressed_{};
    std::array<std::array<int32_t, button_count>, player_count> updates_held_{};
};

}  // namespace mote
