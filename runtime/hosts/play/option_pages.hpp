// The pages of the host's menu that change the player's settings: the options, and the controls.
#pragma once

#include <optional>
#include <string>
#include <utility>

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
    void set_game(std::string game) { game_ = std::move(game); }
    // Call instead if there is never another game.
    void set_only_game() { is_only_game_ = true; }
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
    // What the last new key or button was taken from.
    std::string take_news() { return std::exchange(news_, {}); }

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
    void ask_before(const std::string& deed, const std::string& help, const std::function<void()>& act);
    void rebind(PadAction action, const std::function<void(Bindings&)>& edit);
    void change_controls(const std::function<void(Bindings&)>& edit);

    HostMenu& menu_;
    SettingsFile& settings_;
    const PlayerInput& input_;
    PlayHost& host_;
    std::string game_;
    bool is_only_game_ = false;
    std::string news_;
    int keyboard_player_ = 0;
    std::optional<Listening> listening_;
};

}  // namespace mote
