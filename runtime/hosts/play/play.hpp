// A session as a person plays it, in a window or a terminal: the hotkeys, the time controls, the host's menu
// and the notices.
#pragma once

#include <span>

#include "runtime/hosts/play/host_menu.hpp"
#include "runtime/hosts/play/meter.hpp"
#include "runtime/hosts/play/notice.hpp"
#include "runtime/hosts/play/state_controls.hpp"
#include "runtime/replay/time_controls.hpp"
#include "runtime/session/keys.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

class Play {
public:
    // What the window and the terminal each supply.
    class Host {
    public:
        virtual Input take_input() = 0;
        // What is tapped or typed while time stands still must not pile up for the cart. A paste does wait.
        virtual void skip_input() = 0;
        virtual void sound(std::span<const int16_t> samples) = 0;
        virtual void follow_frame(const Driver::Effects& /*effects*/) {}

    protected:
        ~Host() = default;
    };

    Play(Session& session, Host& host) : session_(session), host_(host), states_(session) {
        post(session.take_news());
    }

    void handle(const KeyEvent& event);
    void tick();        // Call 60 times a second.
    Picture picture();  // With the host's menu, the notice and the meter.

    // Goes on from a state's file, or else throws FileError and changes nothing.
    void open_state(const std::string& path);

    void post(std::string_view notice) { notice_.post(notice); }
    void close() { is_closed_ = true; }
    bool is_done() const;
    bool is_paused() const { return time_.is_paused(); }

private:
    void handle_hotkey(const KeyEvent& event);
    void step(bool is_heard);
    Input take_input();
    void run_menu();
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
    void save_video();
    void save_failure();
    std::string name_in(const std::string& folder, const std::string& extension) const;
    void tell_of(const std::optional<std::string>& path, const std::string& what);

    // menu_pages.cpp
    HostMenu::Page main_page();
    HostMenu::Page slot_page(bool saves);

    Session& session_;
    Host& host_;
    StateControls states_;
    HostMenu menu_;
    int menu_game_ = 0;  // Session::games_left when the menu opened.
    std::optional<size_t> last_slot_;
    uint8_t buttons_ = 0;    // Those of all players that were down at the last look.
    Pads kept_from_cart_{};  // Pressed in the host's menu, and not yet let go.
    Notice notice_;
    std::string missing_cart_notice_;
    Meter meter_;
    TimeControls time_;
    int64_t rewind_start_ = 0;
    bool is_muted_ = false;
    bool is_closed_ = false;
};

}  // namespace mote
