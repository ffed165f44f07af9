// Which keys and pad buttons do what.
#pragma once

#include <array>
#include <vector>

#include "runtime/hosts/settings/pad.hpp"
#include "runtime/session/keys.hpp"

namespace mote {

// What a pad's button can do. The first seven are the console's buttons, and the rest are the host's
// shortcuts.
enum class PadAction { left, right, up, down, o, x, pause, menu, rewind, quick_save, quick_load };
constexpr size_t pad_action_count = static_cast<size_t>(PadAction::quick_load) + 1;

// Which stick moves the pointer of a cart that has turned the mouse on.
enum class StickMouse { right, left, off };

using PadBindings = std::array<std::vector<PadButton>, pad_action_count>;
const PadBindings& default_pad();

struct Bindings {
    KeyBindings keys = default_keys();
    PadBindings pad = default_pad();
    bool swaps_o_and_x = false;
    StickMouse stick_mouse = StickMouse::right;

    // The same bindings, with the swap carried out in the lists.
    Bindings as_played() const;

    // These give a button, as it is played, this input in place of those it has. If that takes the last input
    // of another, the two trade places, so that no button is lost. A shortcut may be.
    void bind(PlayerButton target, Key key);
    void bind(PadAction action, PadButton button);

    const std::vector<PadButton>& of(PadAction action) const { return pad[static_cast<size_t>(action)]; }
    bool is_down(PadAction action, const PadState& state) const;

    bool operator==(const Bindings&) const = default;
};

// Whether the host keeps a key for itself: Escape, the function keys, and those that make shortcuts.
bool is_kept_by_host(Key key);

// Adds the pads' buttons to the input. It does not look at the swap.
void add_pads(const PadStates& pads, const Bindings& bindings, Input& input);

}  // namespace mote
