#include "runtime/hosts/play/player_input.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace mote {
namespace {

KeyBindings keys_for_menu(KeyBindings keys, bool is_library) {
    if (is_library) keys = {};
    keys.are_for_menu = true;
    const auto give = [&](Button button, Key key) {
        for (auto& player : keys.players)
            for (auto& list : player) std::erase(list, key);
        keys.players[0][static_cast<size_t>(button)].push_back(key);
    };
    give(Button::left, Key::left);
    give(Button::right, Key::right);
    give(Button::up, Key::up);
    give(Button::down, Key::down);
    give(Button::o, Key::enter);
    give(Button::o, Key::keypad_enter);
    give(Button::x, Key::escape);
    if (is_library) give(Button::pause, Key::tab);
    return keys;
}

// A pad's usual buttons work in a menu whatever they do in the game. The player's own work too, if they are
// free.
PadBindings pad_for_menu(const Bindings& chosen, bool is_library) {
    using enum PadButton;
    PadBindings pad = Bindings{.swaps_o_and_x = chosen.swaps_o_and_x}.as_played().pad;
    std::vector<PadButton> taken;
    if (is_library) taken = {left_shoulder, right_shoulder, left_trigger, right_trigger};
    for (const auto& list : std::span(pad).first(button_count + 1))
        taken.insert(taken.end(), list.begin(), list.end());
    const PadBindings own = chosen.as_played().pad;
    for (size_t action = 0; action <= button_count; ++action)
        std::ranges::copy_if(own[action], std::back_inserter(pad[action]),
                             [&](PadButton button) { return std::ranges::count(taken, button) == 0; });
    return pad;
}

}  // namespace

std::optional<Key> hotkey_for(PadAction action) {
    switch (action) {
        case PadAction::menu: return Key::f12;
        case PadAction::rewind: return Key::f1;
        case PadAction::quick_save: return Key::f7;
        case PadAction::quick_load: return Key::f8;
        default: return std::nullopt;
    }
}

void PlayerInput::bind(const Bindings& bindings, Use use) {
    if (bindings == bindings_ && use == use_) return;
    bindings_ = bindings;
    played_ = bindings.as_played();
    use_ = use;
    if (use == Use::prompt) return host_.bind_keys({});
    if (use != Use::game) played_.pad = pad_for_menu(bindings, use == Use::library);
    host_.bind_keys(use == Use::game ? played_.keys : keys_for_menu(played_.keys, use == Use::library));
}

void PlayerInput::follow_pads() {
    const auto count = [&] { return std::ranges::count_if(pads_, &std::optional<PadState>::has_value); };
    const auto count_before = count();
    pads_ = host_.take_pads();
    PadState down;
    for (const auto& pad : pads_) down.down |= pad.value_or(PadState{}).down;
    pressed_.down = down.down & ~std::exchange(down_, down).down;
    // Someone who plugs a pad in means to use it.
    has_used_pad_ = count() > 0 && (has_used_pad_ || pressed_.down.any() || count() > count_before);
}

Input PlayerInput::take(PointerMode mode) {
    Input input = host_.take_input();
    PadStates pads = pads_;
    if (use_ == Use::game) stick_pointer_.follow_real_mouse(input);
    for (auto& pad : pads) {
        if (pad && use_ == Use::game) stick_pointer_.follow(*pad, played_, mode, input);
    }
    add_pads(pads, played_, input);
    if (use_ != Use::library) return input;

    if (is_down(PadAction::menu)) input.held.pads[0] |= bit(Button::pause);
    if (down_.has(PadButton::left_trigger)) input.held.keys.set(static_cast<size_t>(Key::page_up));
    if (down_.has(PadButton::right_trigger)) input.held.keys.set(static_cast<size_t>(Key::page_down));
    return input;
}

std::optional<PadButton> PlayerInput::pressed_button() const {
    for (size_t button = 0; button < pad_button_count; ++button) {
        if (pressed_.down[button]) return static_cast<PadButton>(button);
    }
    return std::nullopt;
}

ButtonNames PlayerInput::button_names() const {
    if (!has_used_pad_) return {"enter", "esc", "tab"};
    const auto first = [&](PadAction action) {
        return played_.of(action).empty() ? "-" : short_name(name_of(played_.of(action).front()));
    };
    return {first(PadAction::o), first(PadAction::x), first(PadAction::pause)};
}

std::string PlayerInput::names_for(PadAction action) const {
    constexpr size_t room = 8;
    std::string names;
    const auto add = [&](const std::string& name) {
        if (names.empty() || names.size() + name.size() < room) names += (names.empty() ? "" : " ") + name;
    };
    if (has_used_pad_) {
        const Bindings in_game = bindings_.as_played();
        for (const PadButton button : in_game.of(action)) {
            if (names.empty() || !is_tilt(button)) add(short_name(name_of(button)));
        }
    } else if (const auto hotkey = hotkey_for(action)) {
        add(name_of(*hotkey));
    } else {
        for (const Key key : played_.keys.of({0, static_cast<Button>(action)})) add(key_label(key));
    }
    return names;
}

}  // namespace mote
