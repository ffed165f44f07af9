#include "runtime/hosts/play/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/hosts/play/failure_files.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

FileName capture_named(const std::string& name) {
    return {.in_save_folder = name, .is_for_desktop = true};
}

uint8_t buttons_of_all(const Pads& pads) {
    uint8_t buttons = 0;
    for (const uint8_t pad : pads) buttons |= pad;
    return buttons;
}

}  // namespace

bool Play::is_done() const {
    return is_closed_ || is_asked_to_quit() || session_.has_reached_limit() ||
           session_.console().status() == Status::shut_down;
}

void Play::handle(const KeyEvent& event) {
    if (event.action == KeyEvent::Action::press) handle_hotkey(event);

    // These keys act while they are held, or as they repeat.
    const bool is_down = event.action != KeyEvent::Action::release;
    if (event.key == Key::f1 && !time_.is_rewinding) rewind_start_ = session_.timeline().frame();
    if (event.key == Key::f1) time_.is_rewinding = is_down;
    if (event.key == Key::f5) time_.is_fast = is_down;
    if (is_down && event.key == Key::f3) time_.step(-1);
    if (is_down && event.key == Key::f4) time_.step(1);
}

void Play::handle_hotkey(const KeyEvent& event) {
    if (event.key == Key::f1 || event.key == Key::f2 || event.key == Key::f3 || event.key == Key::f4)
        menu_.close();
    if (event.key == Key::escape && menu_.is_open()) {
        // Escape is also the pause button, which would choose.
        menu_.go_back();
        menu_.ignore(bit(Button::pause));
        kept_from_cart_[0] |= bit(Button::pause);
    }
    if (event.key == Key::f2) toggle_pause();
    if (event.key == Key::f6) save_screenshot();
    if (event.key == Key::f7) quick_save();
    if (event.key == Key::f8) quick_load();
    if (event.key == Key::f9) save_video();
    if (event.key == Key::f10) meter_.toggle();
    if (event.command && event.symbol == 'l') session_.return_to_launcher();
    if (event.command && event.symbol == 'm') toggle_mute();
    if (event.command && event.symbol == 'q') close();
    if (event.command && event.symbol == 'u') undo();
    if (event.command && (event.symbol == 'y' || event.symbol == 'n')) answer_conflict(event.symbol == 'y');
}

void Play::tick() {
    if (const auto news = session_.follow_files()) notice_.post(*news);
    if (menu_game_ != session_.games_left() || !session_.console().state().menu.is_open) menu_.close();
    if (menu_.is_open()) return run_menu();

    const int64_t before = session_.timeline().frame();
    const int frames = session_.is_waiting() ? 0 : time_.tick(session_.timeline());
    // Hurrying keeps the sound's pitch by leaving out all frames but one.
    for (int i = 0; i < frames && !is_done() && !menu_.is_open(); ++i) step(i == 0);
    if (frames == 0) {
        host_.skip_input();
        tell_of_saves(session_.wait());
    }
    notice_.count_frame();
    tell_time(before);
}

void Play::run_menu() {
    kept_from_cart_ = host_.take_input().held.pads;
    buttons_ = buttons_of_all(kept_from_cart_);
    menu_.feed(buttons_);
    tell_of_saves(session_.wait());
    notice_.count_frame();
}

// The input for the cart. If it opens the host's menu instead, the frame is not to be run.
Input Play::take_input() {
    Input input = host_.take_input();
    const uint8_t before = std::exchange(buttons_, buttons_of_all(input.held.pads));
    // A stick that strays to the right on its way up or down does not count.
    const bool is_moving = (buttons_ & (bit(Button::up) | bit(Button::down))) != 0;
    if ((buttons_ & ~before) == bit(Button::right) && !is_moving &&
        HostMenu::is_reachable_from(session_.console().state().menu)) {
        if (std::exchange(menu_game_, session_.games_left()) != session_.games_left()) last_slot_.reset();
        menu_.open([this] { return main_page(); });
        menu_.ignore(buttons_);
        notice_.post("");
    }
    for (size_t player = 0; player < kept_from_cart_.size(); ++player) {
        kept_from_cart_[player] &= input.held.pads[player];
        input.held.pads[player] &= ~kept_from_cart_[player];
    }
    return input;
}

void Play::step(bool is_heard) {
    const Input input = take_input();
    if (menu_.is_open()) return;
    const Driver::Effects effects = session_.step(input);
    Console& console = session_.console();
    if (is_heard && !is_muted_) host_.sound(console.samples());
    meter_.follow(console);
    host_.follow_frame(effects);
    if (has_failure(effects)) notice_.post("");  // Such as "reloaded", which would now mislead.
    // While a cart is being edited, most errors are slips that the next save mends.
    if (has_failure(effects) && (session_.options().watch == Watch::off || console.frame() > 1))
        save_failure();
    tell_of_saves(effects);
    tell_of_missing_cart(effects);
}

// The notice passes if the game goes on, and stays while the player has nothing else to look at.
void Play::tell_of_missing_cart(const Driver::Effects& effects) {
    const CartState& running = session_.console().state().running;
    if (running.missing_cart.empty()) {
        if (!std::exchange(missing_cart_notice_, {}).empty()) notice_.post("");  // Another cart was found.
        return;
    }
    const bool is_new = std::ranges::count(effects, Event::Kind::missing_cart, &Event::kind) > 0;
    if (is_new) {
        missing_cart_notice_ = fmt::format("this game needs the cart {}. put it in {}", running.missing_cart,
                                           follow_links(folder_of(running.cart->path) + "."));
    }
    const Picture& picture = session_.picture();
    const bool is_blank = std::ranges::count(picture, picture[0]) == std::ssize(picture);
    if (is_new || is_blank || running.status == Status::ended) notice_.post(missing_cart_notice_);
}

// The whole message is on standard error.
void Play::tell_of_saves(const Driver::Effects& effects) {
    const SaveWriter* saves = session_.driver().saves();
    if (saves == nullptr || saves->is_asking()) return;
    for (const Event& event : effects) {
        if (event.kind != Event::Kind::notice) continue;
        notice_.post(saves->has_failed()
                         ? "your progress cannot be saved: " + event.data.substr(event.data.rfind(": ") + 2)
                         : event.data);
    }
}

void Play::answer_conflict(bool keeps_this) {
    SaveWriter* saves = session_.driver().saves();
    if (saves == nullptr || !saves->is_asking()) return;
    saves->answer(keeps_this);
    notice_.post(keeps_this ? "this game's save is kept"
                            : "the other save is kept. this play is not saved: open the game again");
}

void Play::tell_time(int64_t before) {
    const int64_t frame = session_.timeline().frame();
    if (time_.is_rewinding) {
        const double seconds = static_cast<double>(rewind_start_ - frame) / frames_per_second;
        notice_.post(fmt::format("<< {:.1f} s{}", seconds, frame == before ? ", no further" : ""));
        return;
    }
    if (session_.console().failure()) return;  // Its notice matters more.
    if (time_.is_fast) {
        notice_.post(fmt::format(">> x{}", TimeControls::fast_speed));
    } else if (time_.is_paused() && frame != before) {
        notice_.post(fmt::format("frame {}", frame));
    }
}

Picture Play::picture() {
    Picture picture = session_.picture();
    const Console& console = session_.console();
    if (menu_.is_open()) {
        render(console.state().shown, picture);
        menu_.draw(picture);
    } else if (console.state().menu.is_open && console.frame() == session_.timeline().frame() &&
               !session_.is_waiting()) {
        HostMenu::draw_way_in(picture, console.state().menu,
                              session_.has_slots() ? "save, load, quit" : "quit");
    }
    meter_.draw(picture);
    if (const SaveWriter* saves = session_.driver().saves(); saves != nullptr && saves->is_asking()) {
        Notice question;
        const char* who = session_.driver().start_state() ? "a later play" : "another window";
        question.post(
            fmt::format("{} has saved since. replace its save with this one? ctrl+y: yes, ctrl+n: no", who));
        question.draw(picture);
    } else {
        notice_.draw(picture);
    }
    return picture;
}

void Play::toggle_mute() {
    is_muted_ = !is_muted_;
    notice_.post(is_muted_ ? "sound off" : "sound on");
}

void Play::toggle_pause() {
    time_.toggle_pause();
    notice_.post(time_.is_paused() ? "paused: f2 resumes, f3 f4 step" : "resumed");
}

void Play::quick_save() {
    notice_.post(states_.quick_save());
    menu_.refresh();
}

void Play::quick_load() {
    notice_.post(states_.quick_load());
    follow_load();
}

void Play::undo() {
    notice_.post(states_.undo());
    follow_load();
}

void Play::open_state(const std::string& path) {
    notice_.post(states_.open(path));
    follow_load();
}

void Play::follow_load() {
    menu_.close();
    rewind_start_ = session_.timeline().frame();
}

void Play::save_screenshot() {
    tell_of(session_.files().save_screenshot(capture_named(name_in("screenshots", ".png")),
                                             session_.timeline().picture()),
            "a screenshot");
}

void Play::save_video() {
    session_.catch_up();
    tell_of(session_.files().save_video(capture_named(name_in("screenshots", ".gif"))), "a gif");
}

void Play::save_failure() {
    const auto path = save_failure_files(session_, name_in("failures", ".input"));
    notice_.post(path ? "input saved as " + *path : "could not save the input");
}

std::string Play::name_in(const std::string& folder, const std::string& extension) const {
    return folder + "/" + safe_file_name(stem_of(session_.console().state().running.cart->path)) + "_%d" +
           extension;
}

void Play::tell_of(const std::optional<std::string>& path, const std::string& what) {
    if (path) write_error("mote: saved " + *path);
    notice_.post(path ? "saved " + path->substr(path->rfind('/') + 1) : "could not save " + what);
}

}  // namespace mote
