// The terminal's loop: takes what the terminal sent, runs the frames that are due, and shows the last of them
// if the terminal is ready for it.
#include "runtime/hosts/terminal/terminal.hpp"

#include <cstdlib>

#include "runtime/hosts/play/play.hpp"
#include "runtime/hosts/sdl/window.hpp"
#include "runtime/hosts/terminal/backlog.hpp"
#include "runtime/hosts/terminal/controls.hpp"
#include "runtime/hosts/terminal/line.hpp"
#include "runtime/hosts/terminal/modes.hpp"
#include "runtime/hosts/terminal/painter.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

// Under the kitty protocol, Ctrl+C, Ctrl+Z and Ctrl+\ arrive as keys instead of signals. This returns the
// signal that a key stands for, or 0.
int signal_for(const KeyEvent& event) {
    if (event.action != KeyEvent::Action::press || !event.command || event.shift) return 0;
    switch (event.symbol) {
        case 'c': return SIGINT;
        case 'z': return SIGTSTP;
        case '\\': return SIGQUIT;
        default: return 0;
    }
}

class Terminal final : private PlayHost {
public:
    Terminal(Session& session, std::optional<int> largest_scale, SettingsFile& settings)
        : session_(session),
          largest_scale_(largest_scale),
          pads_(open_pads(settings.folder())),
          play_(session, *this, settings) {}

    void run();

private:
    bool is_done() const { return play_.is_done() || !line_.is_open(); }
    void reset_connection();
    void send(const std::string& bytes);
    void listen_until(Pacer::Time deadline);
    void take(const std::vector<Message>& messages);
    void tick();
    void show();

    Input take_input() override;
    void skip_input() override { controls_.skip(); }
    void sound(std::span<const int16_t> samples) override {
        if (speaker_) speaker_(samples);
    }
    PadStates take_pads() override;
    void bind_keys(const KeyBindings& bindings) override { controls_.bind(bindings); }

    Session& session_;
    std::optional<int> largest_scale_;
    // The order of these members matters: text must be held back, and standard error silenced, for as long as
    // the picture is up.
    TerminalConnection line_;
    HeldText held_text_;
    Modes modes_{line_.descriptor()};
    SoundOutput speaker_ = open_speaker();
    PadSource pads_;

    Layout layout_;
    Painter painter_{colour_depth(environment("TERM"), environment("COLORTERM"))};
    Backlog backlog_;
    Decoder decoder_;
    Pacer::Time last_heard_{};
    Controls controls_;
    bool has_focus_ = true;
    Play play_;
};

void Terminal::run() {
    reset_connection();
    Pacer pacer(Pacer::clock());
    while (!is_done()) {
        if (Modes::follow_job_control()) {
            reset_connection();
            continue;
        }
        const int frames = pacer.frames_due(Pacer::clock());
        for (int i = 0; i < frames && !is_done(); ++i) tick();
        if (frames > 0) show();
        listen_until(frames > 0 ? Pacer::clock() : pacer.next_frame());
    }
}

// Starts afresh, at the beginning and after a suspension. Whatever was on its way, in either direction, is
// dropped.
void Terminal::reset_connection() {
    line_.drop_unsent();
    backlog_ = {};
    decoder_ = {};
    painter_.forget();
    layout_ = Layout::fit(line_.size(), largest_scale_);  // The mouse may be heard before the first picture.
    controls_.release_all();
    send("");
}

void Terminal::send(const std::string& bytes) {
    line_.send(bytes);
    line_.send(Backlog::question);
    backlog_.note_question(bytes.size(), Pacer::clock());
}

void Terminal::listen_until(Pacer::Time deadline) {
    constexpr std::chrono::milliseconds silence{40};
    do {
        const std::string bytes = line_.exchange(deadline - Pacer::clock());
        if (!bytes.empty()) last_heard_ = Pacer::clock();
        take(bytes.empty() && Pacer::clock() - last_heard_ > silence ? decoder_.flush_escape()
                                                                     : decoder_.feed(bytes));
    } while (Pacer::clock() < deadline && line_.is_open());
}

void Terminal::take(const std::vector<Message>& messages) {
    for (const Message& message : messages) {
        if (std::holds_alternative<message::Answer>(message)) {
            backlog_.note_answer();
            Modes::expect_answers();
        }
        if (std::holds_alternative<message::FocusLost>(message)) has_focus_ = false;
        if (std::holds_alternative<message::FocusGained>(message) ||
            std::holds_alternative<message::Stroke>(message))
            has_focus_ = true;
        controls_.take(message, layout_);
    }
}

void Terminal::tick() {
    for (KeyEvent event : controls_.next_frame()) {
        if (const int signal = signal_for(event)) kill(0, signal);
        // Alt works as Ctrl too, since most terminals send Ctrl+M as Enter, and some keep Ctrl+Q for
        // themselves.
        event.command = event.command || event.alt;
        play_.handle(event);
    }
    play_.set_focus(has_focus_);
    play_.tick();
}

// As in a window, the pads are for another program while that has the focus.
PadStates Terminal::take_pads() {
    PadStates pads = pads_ ? pads_() : PadStates{};
    for (auto& pad : pads) {
        if (pad && !has_focus_) pad.emplace();
    }
    return pads;
}

Input Terminal::take_input() {
    constexpr int locked = 0x1 | 0x4;
    return controls_.read((session_.shown_console().memory()[at::devkit] & locked) == locked);
}

void Terminal::show() {
    if (line_.is_sending() || !backlog_.has_room(Pacer::clock())) return;
    if (Modes::was_resized()) painter_.forget();
    layout_ = Layout::fit(line_.size(), largest_scale_);
    if (const std::string bytes = painter_.paint(play_.picture(), layout_); !bytes.empty()) send(bytes);
}

}  // namespace

std::optional<std::string> lack_of_terminal() {
    if (!TerminalConnection().is_open()) return "none of standard input, output and error is a terminal";
    if (environment("TERM") == "dumb") return "this terminal cannot draw (TERM is dumb)";
    return std::nullopt;
}

Exit run_in_terminal(Session& session, std::optional<int> largest_scale, SettingsFile& settings) {
    try {
        Terminal(session, largest_scale, settings).run();
    } catch (...) {
        // An exception that nobody catches may not unwind the stack, and would leave the terminal unrestored.
        throw;
    }
    return session.finish();
}

}  // namespace mote
