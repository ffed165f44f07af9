#include "runtime/hosts/play/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/hosts/play/failure_files.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

FileName capture_named(const std::string& name) {
    return {.in_save_folder = name, .is_for_desktop = true};
}

// A game's name in the settings: its id, or else where its cart is.
std::string settings_name_of(const Cart& game) {
    std::string name = game.id.empty() ? full_path(game.path) : game.id;
    while (const auto place = find_invalid_utf8(name)) name[*place] = '?';  // TOML has no way to write it.
    return name;
}

}  // namespace

Play::Play(Session& session, PlayHost& host, SettingsFile& settings)
    : session_(session), host_(host), settings_(settings) {
    follow_game();
    bind_input();
}

bool Play::is_done() const {
    return is_closed_ || library_.has_quit() || is_asked_to_quit() || session_.has_reached_limit() ||
           session_.has_shut_down();
}

// Someone who edits the cart or watches a run is often in another window.
bool Play::is_away() const {
    const RunOptions& options = session_.options();
    return !has_focus_ && settings_.now().pauses_without_focus && session_.has_game() &&
           session_.online() == nullptr && options.watch == Watch::off && !options.frames &&
           options.playback_file.empty();
}

bool Play::is_idle() const {
    if (time_.is_rewinding) return false;
    if (const OnlinePlay* online = session_.online()) return online->has_ended();
    return !session_.has_game() || menu_.is_open() || prompt_.is_open() || is_away() || time_.is_paused() ||
           session_.is_waiting() || session_.console().state().menu.is_open ||
           session_.console().status() != Status::running;
}

PointerMode Play::pointer_mode() const {
    return is_idle() || menu_.is_open() ? PointerMode::shown
                                        : session_.shown_console().state().pointer_mode();
}

void Play::handle(const KeyEvent& event) {
    const bool is_down = event.action != KeyEvent::Action::release;
    if (event.action == KeyEvent::Action::press) {
        input_.note_key();
        if (options_.is_listening() && !event.command) return menu_sounds_.start(options_.hear(event.key));
        handle_hotkey(event);
    }
    if (is_down && (!session_.has_game() || options_.is_listening())) return;

    if (prompt_.is_open() && !menu_.is_open()) prompt_.handle(event);

    // These keys act while they are held, or as they repeat.
    if (event.key >= Key::f1 && event.key <= Key::f5 && refuses_online()) return;
    if (event.key == Key::f1) set_rewinding(is_down);
    if (event.key == Key::f5) time_.is_fast = is_down;
    if (is_down && event.key == Key::f3) time_.step(-1);
    if (is_down && event.key == Key::f4) time_.step(1);
}

void Play::handle_hotkey(const KeyEvent& event) {
    if (event.command && event.symbol == 'm') toggle_mute();
    if (event.command && event.symbol == 'q') close();
    if (event.key == Key::f12) menu_.is_open() ? close_menu() : open_menu();
    if (!session_.has_game()) return;

    if (event.key >= Key::f1 && event.key <= Key::f4) {
        close_menu();
        prompt_.close();
    }
    if (!is_shipped()) handle_author_hotkey(event);
    if (event.key == Key::f2 && !refuses_online()) toggle_pause();
    if (event.key == Key::f6) save_screenshot();
    if (event.key == Key::f7) quick_save();
    if (event.key == Key::f8) quick_load();
    if (event.key == Key::f9) save_video();
    if (event.command && event.symbol == 'u') undo();
    if (event.command && (event.symbol == 'y' || event.symbol == 'n')) answer_conflict(event.symbol == 'y');
}

void Play::handle_author_hotkey(const KeyEvent& event) {
    if (event.command && event.symbol == 'd' && !session_.is_waiting() && !refuses_online()) {
        close_menu();
        prompt_.is_open() ? prompt_.close() : prompt_.open();
    }
    if (event.key == Key::f10) meter_.toggle();
    if (event.command && event.symbol == '7' && !event.shift) save_label();
    if (event.command && event.symbol == 'l') session_.close_game();
}

void Play::set_rewinding(bool is_rewinding) {
    if (is_rewinding && refuses_online()) return;
    if (is_rewinding) prompt_.close();
    if (!std::exchange(time_.is_rewinding, is_rewinding)) rewind_start_ = session_.timeline().frame();
}

void Play::follow_pad_shortcuts() {
    const bool may_act = session_.has_game() && !menu_.is_open() && !is_away();
    const bool rewinds = may_act && (is_rewound_by_pad_ ? input_.is_down(PadAction::rewind)
                                                        : input_.was_pressed(PadAction::rewind));
    if (std::exchange(is_rewound_by_pad_, rewinds) != rewinds) set_rewinding(rewinds);
    if (may_act && input_.was_pressed(PadAction::quick_save)) quick_save();
    if (may_act && input_.was_pressed(PadAction::quick_load)) quick_load();
    if (!input_.was_pressed(PadAction::menu) || options_.is_listening()) return;
    if (menu_.is_open() || may_act) menu_.is_open() ? close_menu() : open_menu();
}

void Play::follow_game() {
    if (std::exchange(game_, session_.games_left()) == session_.games_left()) return;
    close_menu();
    prompt_.close();
    last_slot_.reset();
    time_ = {};
    if (is_shipped()) return options_.set_only_game();
    options_.set_game(session_.has_game() ? settings_name_of(*session_.driver().first_cart()) : "");
    if (session_.has_game() && session_.options().keeps_saves) library_.note_played(session_.options().cart);
    if (std::string news = session_.take_news(); !news.empty() || !session_.has_game()) notice_.post(news);
}

void Play::bind_input() {
    using enum PlayerInput::Use;
    input_.bind(options_.controls(), menu_.is_open()        ? menu
                                     : !session_.has_game() ? library
                                     : prompt_.is_open()    ? prompt
                                                            : game);
    menu_.name_buttons(input_.button_names());
    library_.name_buttons(input_.button_names());
}

void Play::tick() {
    if (const auto news = session_.follow_files()) {
        notice_.post(*news);
        prompt_.close();
    }
    follow_game();
    input_.follow_pads();
    follow_pad_shortcuts();
    bind_input();
    menu_.is_open()        ? run_menu()
    : !session_.has_game() ? run_library()
    : prompt_.is_open()    ? run_prompt()
                           : run_game();
    // The others do not stop for this side's menu.
    if (session_.online() != nullptr && menu_.is_open()) run_online({.held = {.mouse = online_mouse_}});
    follow_game();

    if (const std::string news = settings_.take_news(); !news.empty()) notice_.post(news);
    const std::vector<int16_t> samples = menu_sounds_.next_frame();
    if (!samples.empty() && (menu_.is_open() || !session_.has_game())) sound(samples);
}

void Play::run_game() {
    if (session_.online() != nullptr) {
        const Input input = take_input();
        if (!menu_.is_open()) run_online(input);
        return notice_.count_frame();
    }
    const int64_t before = session_.timeline().frame();
    const int frames = session_.is_waiting() || is_away() ? 0 : time_.tick(session_.timeline());
    // Hurrying keeps the sound's pitch by leaving out all frames but one.
    for (int i = 0; i < frames && !is_done() && !menu_.is_open() && !prompt_.is_open() && session_.has_game();
         ++i)
        step(i == 0);
    if (frames == 0) {
        host_.skip_input();
        tell_of_saves(session_.wait());
    }
    notice_.count_frame();
    tell_time(before);
}

void Play::run_library() {
    const auto shoulder = input_.pressed_button();
    if (shoulder == PadButton::left_shoulder) menu_sounds_.start(library_.turn_tab(-1));
    if (shoulder == PadButton::right_shoulder) menu_sounds_.start(library_.turn_tab(1));
    menu_sounds_.start(library_.step(input_.take(PointerMode::shown)));
    kept_from_cart_.fill(UINT8_MAX);
    if (library_.take_wish_for_options()) open_menu();
    notice_.count_frame();
}

// Someone with a pad or a mouse has no use for the prompt, and goes on to the pause menu or to Mote's.
void Play::run_prompt() {
    const Input input = input_.take(PointerMode::shown);
    const MenuPresses presses = menu_input_.follow(input);
    prompt_.feed(input);
    kept_from_cart_.fill(static_cast<uint8_t>(presses.has(Button::pause) ? ~bit(Button::pause) : UINT8_MAX));
    if (presses.has(Button::pause)) prompt_.close();
    if (presses.is_right_click) open_menu();
    tell_of_saves(session_.wait());
    notice_.count_frame();
}

// Frames of the error's screen would push the play that led to it out of the history. So they pass only while
// the player works the pause menu, or a recording or a limit calls for them.
bool Play::waits_at_failure(const Input& input) {
    const ConsoleState& state = session_.console().state();
    if (state.running.status != Status::failed || state.game.next || session_.options().frames ||
        session_.has_more_to_replay())
        return false;
    return std::exchange(pads_at_failure_, input.held.pads) == input.held.pads;
}

void Play::open_menu() {
    session_.catch_up();
    session_.has_game() ? menu_.open([this] { return main_page(); }) : options_.open_options();
    menu_input_.ignore_held();
    notice_.post("");
}

void Play::close_menu() {
    menu_.close();
    options_.stop_listening();
}

void Play::run_menu() {
    const Bindings before = options_.controls();
    const bool was_listening = options_.is_listening();
    const MenuPresses presses = menu_input_.follow(input_.take(PointerMode::shown));
    // A key that was heard since the last tick is down now, and must not press anything.
    const bool is_deaf = std::exchange(was_listening_, false);
    if (was_listening) {
        menu_sounds_.start(options_.listen(presses.is_click || presses.is_right_click));
    } else if (!is_deaf) {
        menu_sounds_.start(menu_.feed(presses));
    }
    was_listening_ = options_.is_listening();
    if (const std::string news = options_.take_news(); !news.empty()) notice_.post(news);
    // What is held may now be another button. So may it be in the game or the library, once the menu has
    // closed.
    if (options_.controls() != before) menu_input_.ignore_held();
    kept_from_cart_.fill(UINT8_MAX);
    library_.ignore_held();
    tell_of_saves(session_.wait());
    notice_.count_frame();
}

// The input for the cart. If it opens the host's menu instead, the frame is not to be run.
Input Play::take_input() {
    const ConsoleState& state = session_.shown_console().state();
    Input input = input_.take(state.pointer_mode());
    const MenuPresses presses = menu_input_.follow(input);
    const bool is_way_in = presses.buttons == bit(Button::right) && presses.repeats == 0 &&
                           HostMenu::is_reachable_from(state.menu);
    // A cart that uses the mouse gets its clicks, so there both buttons must be held.
    constexpr int both_buttons = 1 | 2;
    frames_both_held_ = input.held.mouse.buttons == both_buttons ? frames_both_held_ + 1 : 0;
    if (is_way_in || (presses.is_right_click && state.pointer_mode() == PointerMode::shown) ||
        frames_both_held_ == 2 * frames_per_second)
        open_menu();
    for (size_t player = 0; player < kept_from_cart_.size(); ++player) {
        kept_from_cart_[player] &= input.held.pads[player];
        input.held.pads[player] &= ~kept_from_cart_[player];
    }
    return input;
}

// Loudness is heard by its square root, more or less.
void Play::sound(std::span<const int16_t> samples) {
    if (is_muted_) return;
    const double level = settings_.now().volume / double{PlayerSettings::full_volume};
    std::vector<int16_t> scaled(samples.begin(), samples.end());
    for (int16_t& sample : scaled) sample = static_cast<int16_t>(sample * level * level);
    host_.sound(scaled);
}

void Play::step(bool is_heard) {
    const Input input = take_input();
    if (menu_.is_open()) return;
    session_.catch_up();
    if (waits_at_failure(input)) return tell_of_saves(session_.wait());
    const Driver::Effects effects = session_.step(input);
    Console& console = session_.console();
    if (!session_.has_game()) return;  // It has shut down.
    if (is_heard) sound(console.samples());
    meter_.follow(console);
    host_.follow_frame(effects);
    const bool has_just_failed = has_failure(console.events());  // Saving the failure clears the events.
    if (has_failure(effects)) notice_.post("");  // Such as "reloaded", which would now mislead.
    // While a cart is being edited, most errors are slips that the next save mends.
    if (has_failure(effects) && !is_shipped() &&
        (session_.options().watch == Watch::off || console.frame() > 1))
        save_failure();
    // Code that did not compile has no variables to look at.
    const bool has_run = console.failure() && !console.failure()->traceback.empty();
    if (has_just_failed && has_run && !is_shipped() && !session_.options().frames &&
        !session_.has_more_to_replay()) {
        prompt_.open();
        menu_input_.ignore_held();
    }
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
    if (is_new && is_shipped()) {
        missing_cart_notice_ =
            fmt::format("this game was exported without the cart {}", running.missing_cart);
    } else if (is_new) {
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
    Picture picture = session_.has_game() ? session_.picture() : library_.picture();
    const Console& console = session_.shown_console();
    if (menu_.is_open()) {
        if (session_.has_game()) render(console.state().shown, picture);
        menu_.draw(picture);
        options_.draw_question(picture);
    } else if (prompt_.is_open()) {
        const auto first_name = [&](PadAction action) {
            return std::string(split_at(input_.names_for(action), ' ').front());
        };
        prompt_.draw(picture, !console.failure()
                                  ? "type some lua, or esc to go on"
                                  : fmt::format("{} rewinds, {} for the menu", first_name(PadAction::rewind),
                                                first_name(PadAction::menu)));
    } else if (console.state().menu.is_open && !session_.is_waiting() &&
               (session_.online() != nullptr || console.frame() == session_.timeline().frame())) {
        HostMenu::draw_way_in(picture, console.state().menu, "right for more");
    } else if (is_away() && console.status() == Status::running) {
        draw_message_box(picture, "paused", "");
    }
    if (session_.online() != nullptr && !menu_.is_open()) draw_online(picture);
    if (session_.has_game()) meter_.draw(picture);
    if (const SaveWriter* saves = session_.driver().saves(); saves != nullptr && saves->is_asking()) {
        Notice question;
        const char* who = session_.driver().start_state() ? "a later play" : "another window";
        question.post(
            fmt::format("{} has saved since. replace its save with this one? ctrl+y: yes, ctrl+n: no", who));
        question.draw(picture);
    } else {
        notice_.draw(picture, prompt_.is_open() ? prompt_.top() : screen_side);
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
    if (refuses_online()) return;
    notice_.post(states_.quick_save());
    menu_.refresh();
}

void Play::quick_load() {
    if (refuses_online()) return;
    notice_.post(states_.quick_load());
    follow_load();
}

void Play::undo() {
    if (refuses_online()) return;
    notice_.post(states_.undo());
    follow_load();
}

void Play::open_state(const std::string& path) {
    if (refuses_online()) return;
    notice_.post(states_.open(path));
    follow_load();
}

void Play::open_folder(const std::string& path) {
    session_.close_game();
    close_menu();
    library_.show_folder(path);
}

void Play::follow_load() {
    close_menu();
    prompt_.close();
    rewind_start_ = session_.timeline().frame();
}

void Play::save_screenshot() {
    tell_of(session_.files().save_screenshot(
                capture_named(name_in("screenshots", ".png")),
                session_.online() != nullptr ? session_.picture() : session_.timeline().picture()),
            "a screenshot");
}

void Play::save_label() try {
    const std::string& path = session_.options().cart;
    const auto copy = session_.save_label();
    if (copy)
        write_error(
            fmt::format("mote: set the label of {}; the file that was there is kept as {}", path, *copy));
    notice_.post(copy ? "label saved in " + without_folder(path) : "the label is this picture already");
} catch (const std::runtime_error& error) {
    write_error(error.what());
    notice_.post("label not saved: " + replace_all(error.what(), session_.options().cart + ": ", ""));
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
