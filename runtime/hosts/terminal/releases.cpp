#include "runtime/hosts/terminal/releases.hpp"

#include <algorithm>
#include <utility>

namespace mote {
namespace {

using enum KeyEvent::Action;

constexpr int repeat_gap = 6;  // Keys repeat at least this fast, and fingers do not.
// How long a tap lasts. Lasting until the first repeat would make a step a run.
constexpr int tap = 10;
constexpr int action_tap = 15;   // A tap of O or X: enough for a full jump, where letting go cuts one short.
constexpr int longest_tap = 28;  // Any longer, and btnp would repeat in a menu.
constexpr int jump = 40;         // From leaving the ground to landing.

bool is_direction(const std::optional<PlayerButton>& target) {
    return target && target->button <= Button::down;
}

bool is_action(const std::optional<PlayerButton>& target) {
    return target && (target->button == Button::o || target->button == Button::x);
}

}  // namespace

void Releases::strike(const KeyEvent& event) {
    if (event.command || event.alt) {
        due_.push_back(event);
        if (!holds_.contains(event.key)) due_.push_back({event.key, release});
        return;
    }

    const auto [place, is_new] = holds_.try_emplace(event.key);
    Hold& hold = place->second;
    hold.is_repeating = !is_new && frame_ - hold.struck <= repeat_gap;
    hold.struck = frame_;
    if (hold.is_repeating) {
        hold.until = frame_ + repeat_gap + 1;
        due_.push_back({event.key, repeat});
    } else {
        hold.until =
            frame_ + (is_action(bindings.button_of(event.key)) && !bindings.are_for_menu ? action_tap : tap);
        if (!is_new) due_.push_back({event.key, release});
        const bool was_down = let_go_of_twins(event.key) || !is_new;
        (was_down ? due_next_ : due_).push_back(event);
    }
    for (auto& [other_key, other] : holds_)
        if (other_key != event.key) meet(event.key, hold, other_key, other);
}

// Ends the holds of other keys for the same button, so that Enter just after Escape is a second press.
bool Releases::let_go_of_twins(Key key) {
    const auto target = bindings.button_of(key);
    bool has_any = false;
    for (auto& [other_key, other] : holds_) {
        if (!target || other_key == key || bindings.button_of(other_key) != target) continue;
        other.until = frame_;
        has_any = true;
    }
    return has_any;
}

// Adjusts two holds when `key` arrives while `other_key` counts as down. The terminal now stops repeating the
// other key even if it is still held, so this guesses what the player means: a new direction replaces the old
// one, and a direction lasts through a jump.
void Releases::meet(Key key, Hold& hold, Key other_key, Hold& other) const {
    const auto target = bindings.button_of(key);
    const auto other_target = bindings.button_of(other_key);
    if (!target || !other_target || target->player != other_target->player) return;

    if (bindings.are_for_menu || (is_direction(target) && is_direction(other_target))) {
        other.until = frame_;
    } else if (is_action(target) && is_direction(other_target)) {
        other.until = std::max(other.until, other.is_repeating ? frame_ + jump : other.struck + longest_tap);
    } else if (is_direction(target) && is_action(other_target) && !hold.is_repeating) {
        hold.until = frame_ + longest_tap;  // Steering a jump.
    }
}

std::vector<KeyEvent> Releases::next_frame() {
    std::vector<KeyEvent> events = std::exchange(due_, std::exchange(due_next_, {}));
    std::erase_if(holds_, [&](const auto& entry) {
        // A key is not released while its press is still waiting to be reported.
        const bool is_over =
            frame_ >= entry.second.until && std::ranges::count(due_, entry.first, &KeyEvent::key) == 0;
        if (is_over) events.push_back({entry.first, release});
        return is_over;
    });
    ++frame_;
    return events;
}

}  // namespace mote
