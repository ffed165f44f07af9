#include "runtime/hosts/settings/bindings.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace mote {
namespace {

constexpr auto o_index = static_cast<size_t>(Button::o);
constexpr auto x_index = static_cast<size_t>(Button::x);

size_t stored_index(size_t played, bool is_swapped) {
    return is_swapped && (played == o_index || played == x_index) ? o_index + x_index - played : played;
}

// `stays` tells which of the list's inputs are not to be replaced.
template <class Input, class Stays>
void give(std::vector<Input>& list, Input input, const std::vector<std::vector<Input>*>& all, Stays stays) {
    std::vector<Input> kept{input};
    std::vector<Input> replaced;
    for (const Input each : list) {
        if (each != input) (stays(each) ? kept : replaced).push_back(each);
    }
    for (std::vector<Input>* other : all) {
        if (other != &list && std::erase(*other, input) > 0 && std::ranges::all_of(*other, stays))
            other->insert(other->begin(), replaced.begin(), replaced.end());
    }
    list = kept;
}

}  // namespace

const PadBindings& default_pad() {
    using enum PadButton;
    static const PadBindings bindings{{{left, left_stick_left},
                                       {right, left_stick_right},
                                       {up, left_stick_up},
                                       {down, left_stick_down},
                                       {a, y},
                                       {b, x},
                                       {start},
                                       {select, guide},
                                       {left_shoulder},
                                       {right_shoulder},
                                       {left_stick}}};
    return bindings;
}

Bindings Bindings::as_played() const {
    Bindings played = *this;
    if (!std::exchange(played.swaps_o_and_x, false)) return played;
    for (auto& player : played.keys.players) std::swap(player[o_index], player[x_index]);
    std::swap(played.pad[o_index], played.pad[x_index]);
    return played;
}

void Bindings::bind(PlayerButton target, Key key) {
    std::vector<std::vector<Key>*> all;
    for (auto& player : keys.players)
        for (auto& list : player) all.push_back(&list);
    give(keys.players.at(target.player)[stored_index(static_cast<size_t>(target.button), swaps_o_and_x)], key,
         all, [](Key each) { return each == Key::escape; });
}

// A direction keeps its stick when it gets another button, and the other way round.
void Bindings::bind(PadAction action, PadButton button) {
    // A shortcut is left with no button, since one that it was handed would be pressed out of habit.
    std::vector<std::vector<PadButton>*> all;
    for (auto& list : std::span(pad).first(button_count)) all.push_back(&list);
    for (auto& list : std::span(pad).subspan(button_count)) std::erase(list, button);
    give(pad[stored_index(static_cast<size_t>(action), swaps_o_and_x)], button, all,
         [&](PadButton each) { return is_tilt(each) != is_tilt(button); });
}

bool Bindings::is_down(PadAction action, const PadState& state) const {
    return std::ranges::any_of(of(action), [&](PadButton button) { return state.has(button); });
}

bool is_kept_by_host(Key key) {
    const bool is_modifier = key >= Key::left_control && key <= Key::right_command;
    return key == Key::none || key == Key::escape || (key >= Key::f1 && key <= Key::f12) ||
           (is_modifier && key != Key::left_shift && key != Key::right_shift);
}

void add_pads(const PadStates& pads, const Bindings& bindings, Input& input) {
    for (size_t player = 0; player < pads.size(); ++player) {
        const std::optional<PadState>& pad = pads[player];
        if (!pad) continue;
        ++input.held.controllers;
        for (int button = 0; button < button_count; ++button) {
            if (bindings.is_down(static_cast<PadAction>(button), *pad))
                input.held.pads[player] |= bit(static_cast<Button>(button));
        }
    }
}

}  // namespace mote
