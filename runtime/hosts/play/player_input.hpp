// The player's keyboard, mouse and pads, through the bindings that they have chosen.
#pragma once

#include <optional>
#include <string>

#include "runtime/hosts/menu/hint_bar.hpp"
#include "runtime/hosts/play/play_host.hpp"
#include "runtime/hosts/play/stick_pointer.hpp"

namespace mote {

class PlayerInput {
public:
    // In a menu, the arrows, Enter, Escape and a pad's usual buttons work whatever the bindings are. In the
    // library only they and Tab do, since letters are for searching. At the prompt, no key is a button.
    enum class Use { game, menu, library, prompt };

    explicit PlayerInput(PlayHost& host) : host_(host) {}

    void bind(const Bindings& bindings, Use use);
    void follow_pads();  // Call once a tick.
    void note_key() { has_used_pad_ = false; }

    Input take(PointerMode mode);

    // Of any pad.
    bool is_down(PadAction action) const { return played_.is_down(action, down_); }
    bool was_pressed(PadAction action) const { return played_.is_down(action, pressed_); }
    std::optional<PadButton> pressed_button() const;

    // These name the inputs of the device that was used last.
    ButtonNames button_names() const;
    std::string names_for(PadAction action) const;
    std::string key_label(Key key) const { return short_name(host_.label_of(key)); }

private:
    PlayHost& host_;
    Bindings bindings_;
    Bindings played_;
    Use use_ = Use::game;

    PadStates pads_;
    PadState down_;  // On any pad.
    PadState pressed_;
    bool has_used_pad_ = false;
    StickPointer stick_pointer_;
};

// The host's own key for a shortcut, if it has one.
std::optional<Key> hotkey_for(PadAction action);

}  // namespace mote
