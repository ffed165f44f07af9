#include "runtime/machine/buttons.hpp"

namespace mote {
namespace {

bool repeats(const Memory& memory, int fps, int updates_before) {
    if (memory[at::repeat_delay] == 255) return false;
    const int scale = fps == 60 ? 2 : 1;
    const int delay = scale * (memory[at::repeat_delay] != 0 ? memory[at::repeat_delay] : 15);
    const int interval = scale * (memory[at::repeat_interval] != 0 ? memory[at::repeat_interval] : 4);
    return updates_before >= delay && (updates_before - delay) % interval == 0;
}

}  // namespace

void Buttons::feed(const Pads& down) {
    for (int player = 0; player < player_count; ++player) {
        ignored_[player] &= down[player];
        const uint8_t now = down[player] & ~ignored_[player] & ((1 << button_count) - 1);
        unread_[player] |= now & ~down_[player];
        down_[player] = now;
    }
}

void Buttons::read(Memory& memory, int fps) {
    for (int player = 0; player < player_count; ++player) {
        const uint8_t held = down_[player] | unread_[player];
        memory[at::buttons + player] = held;
        pressed_[player] = unread_[player];
        for (int button = 0; button < button_count && held >> button != 0; ++button) {
            int32_t& updates = updates_held_[player][button];
            if ((unread_[player] >> button & 1) != 0) updates = 0;
            if ((held >> button & 1) == 0) continue;
            if (repeats(memory, fps, updates)) pressed_[player] |= 1 << button;
            if (updates < INT32_MAX) ++updates;
        }
    }
    unread_ = {};
}

void Buttons::ignore_held() {
    for (int player = 0; player < player_count; ++player) ignored_[player] |= down_[player];
    down_ = unread_ = pressed_ = {};
}

}  // namespace mote
