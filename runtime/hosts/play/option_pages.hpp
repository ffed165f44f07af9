// The pages of the host's menu that change the player's settings: the options, and the controls.
#pragma once

#include <optional>
#include <string>

#include "runtime/hosts/menu/host_menu.hpp"
#include "runtime/hosts/play/player_input.hpp"
#include "runtime/hosts/settings/settings_file.hpp"

namespace mote {

class OptionPages {
public:
    // All must outlive it.
    OptionPages(HostMenu& menu, SettingsFile& settings, const PlayerInput& input, PlayHost& host)
        : menu_(menu), settings_(settings), input_(input), host_(host) {}

    // Call when the game changes, with its name in the settings, or with nothing if there is none.
    void set_game(std::string game);
    const Bindings& controls() const { return settings_.now().controls_of(game_); }

    void open_options();
    void open_controls();
    // The keys or buttons that play, in brief.
    HostMenu::Card controls_card() const;

    // While it waits for the key or button that a row is to have, the menu must get no input.
    bool is_listening() const { return listening_.has_value(); }
    MenuSound hear(Key key);
    MenuSound listen(bool is_clicked);  // Call once a frame.
    void stop_listening() { listening_.reset(); }
    void draw_question(Picture& picture) const;

private:
    struct Listening {
        PadAction action;
        int frames_left;
    };

    HostMenu::Page options_page();
    HostMenu::Page controls_page();
    HostMenu::Entry binding_entry(PadAction action);
    bool has_own_controls() const { return settings_.now().games.contains(game_); }
    void toggle_own_controls();
    void change_controls(const std::function<void(Bindings&)>& edit);

    HostMenu& menu_;
    SettingsFile& settings_;
    const PlayerInput& input_;
    PlayHost& host_;
    std::string game_;
    std::optional<Bindings> dropped_;  // The game's own controls, in case they were turned off by mistake.
    int keyboard_player_ = 0;
    std::optional<Listening> listening_;
};

}  // namespace mote
