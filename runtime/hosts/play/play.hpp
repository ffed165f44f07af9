// A session as a person plays it, in a window or a terminal: the hotkeys, the time controls, the host's menu,
// the notices, and the library between games.
#pragma once

#include <span>

#include "runtime/hosts/cart_library/cart_library.hpp"
#include "runtime/hosts/menu/menu_sounds.hpp"
#include "runtime/hosts/play/meter.hpp"
#include "runtime/hosts/play/notice.hpp"
#include "runtime/hosts/play/option_pages.hpp"
#include "runtime/hosts/play/prompt.hpp"
#include "runtime/hosts/play/state_controls.hpp"
#include "runtime/replay/time_controls.hpp"
#include "runtime/session/keys.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

class Play {
public:
    // All three must outlive it.
    Play(Session& session, PlayHost& host, SettingsFile& settings);

    void handle(const KeyEvent& event);
    void tick();        // Call 60 times a second.
    Picture picture();  // With the host's menu, the notice and the meter.

    // Goes on from a state's file, or else throws FileError and changes nothing.
    void open_state(const std::string& path);

    // Leaves the game, and shows a folder or a zip of several games in the library.
    void open_folder(const std::string& path);
    void set_focus(bool has_focus) { has_focus_ = has_focus; }

    void post(std::string_view notice) { notice_.post(notice); }
    void close() { is_closed_ = true; }
    bool is_done() const;
    // Whether no game is going on, as in a menu or a pause. The picture then seldom changes.
    bool is_idle() const;
    PointerMode pointer_mode() const;

    const HostMenu& menu() const { return menu_; }
    const Prompt& prompt() const { return prompt_; }
    const CartLibrary& library() const { return library_; }

private:
    bool is_shipped() const { return session_.options().shipped != nullptr; }
    void handle_hotkey(const KeyEvent& event);
    void handle_author_hotkey(const KeyEvent& event);
    void follow_game();
    void follow_pad_shortcuts();
    void bind_input();
    bool is_away() const;
    void set_rewinding(bool is_rewinding);
    void run_game();
    void step(bool is_heard);
    Input take_input();
    void open_menu();
    void close_menu();
    void run_menu();
    void run_library();
    void run_prompt();
    bool waits_at_failure(const Input& input);
    void sound(std::span<const int16_t> samples);
    void tell_of_saves(const Driver::Effects& effects);
    void tell_of_missing_cart(const Driver::Effects& effects);
    void answer_conflict(bool keeps_this);
    void tell_time(int64_t before);

    void toggle_mute();
    void toggle_pause();
    void quick_save();
    void quick_load();
    void undo();
    void follow_load();
    void save_screenshot();
    void save_label();
    void save_video();
    void save_failure();
    std::string name_in(const std::string& folder, const std::string& extension) const;
    void tell_of(const std::optional<std::string>& path, const std::string& what);

    // play_online.cpp
    bool refuses_online();
    void run_online(const Input& input);
    void draw_online(Picture& picture) const;
    void start_hosting();
    HostMenu::Page online_page();

    // menu_pages.cpp
    HostMenu::Page main_page();
    HostMenu::Page slot_page(bool saves);

    Session& session_;
    PlayHost& host_;
    SettingsFile& settings_;
    PlayerInput input_{host_};
    StateControls states_{session_};
    CartLibrary library_{session_};
    int game_ = -1;  // Session::games_left, when it was last looked at.

    HostMenu menu_;
    MenuInput menu_input_;
    MenuSounds menu_sounds_;
    OptionPages options_{menu_, settings_, input_, host_};
    std::optional<size_t> last_slot_;
    int frames_both_held_ = 0;    // Of the mouse's buttons.
    bool was_listening_ = false;  // For a new key, at the end of the last tick.
    Pads kept_from_cart_{};       // Pressed in a menu, and not yet let go.
    Prompt prompt_{session_};
    Pads pads_at_failure_{};
    Notice notice_;
    std::string missing_cart_notice_;
    Meter meter_;
    TimeControls time_;
    int64_t rewind_start_ = 0;
    bool is_rewound_by_pad_ = false;
    Mouse online_mouse_;  // Where the game last saw it, with no button down.
    bool shows_ping_ = true;
    bool has_focus_ = true;
    bool is_muted_ = false;
    bool is_closed_ = false;
};

}  // namespace mote
