#include "runtime/hosts/terminal/modes.hpp"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <string_view>

#include "runtime/hosts/terminal/line.hpp"
#include "runtime/platform/signals.hpp"

namespace mote {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view set_up =
    "\x1b[?1049h\x1b[?25l\x1b[?7l"  // The alternate screen, with no cursor and no wrapping.
    "\x1b[?1003h\x1b[?1006h"        // All that the mouse does, in SGR's form.
    "\x1b[?1004h\x1b[?2004h"        // Focus, and pastes.
    // Turn on the whole kitty keyboard protocol, and ask how much of it took effect.
    "\x1b[>31u\x1b[?u";

constexpr std::string_view take_down =
    "\x1b[?2026l\x1b[<u"  // A picture may have been cut short.
    "\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l"
    "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
    // Ask for the terminal's attributes. The answer marks the end of the input that is meant for Mote.
    "\x1b[c";

// The state that signal handlers need. Every function that they call here is safe in a signal handler.
struct {
    int terminal = -1;
    int errors = -1;  // Standard error, while it is set aside.
    termios settings{};
    std::atomic<bool> is_taken;
    std::atomic<bool> answers;
    std::atomic<bool> must_stop;
    std::atomic<bool> has_continued;
    std::atomic<bool> was_resized;
} state;

void send(std::string_view bytes) {
    while (!bytes.empty() && wait_for(state.terminal, {.to_write = true}, 3s).to_write) {
        const ssize_t count = write(state.terminal, bytes.data(), bytes.size());
        if (count < 0 && errno != EAGAIN && errno != EINTR) return;
        if (count > 0) bytes.remove_prefix(count);
    }
}

// Discards input up to the answer to take_down's last request, which is "CSI ? numbers c".
void read_to_last_answer() {
    const Pacer::Time deadline = Pacer::clock() + (state.answers ? 3000ms : 500ms);
    bool is_in_answer = false;
    char byte = 0;
    while (Pacer::clock() < deadline &&
           wait_for(state.terminal, {.to_read = true}, deadline - Pacer::clock()).to_read) {
        if (read(state.terminal, &byte, 1) != 1 || (is_in_answer && byte == 'c')) return;
        is_in_answer = byte == '?' || (is_in_answer && byte >= '0' && byte <= ';');
    }
}

// Sends standard error to /dev/null, since libraries such as ALSA's would write over the picture.
void set_errors_aside() {
    if (isatty(STDERR_FILENO) == 0) return;
    const int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere < 0) return;
    state.errors = dup(STDERR_FILENO);
    if (state.errors >= 0) dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

void take() {
    tcgetattr(state.terminal, &state.settings);
    termios raw = state.settings;
    raw.c_iflag &= ~(IXON | ICRNL | INLCR | IGNCR | ISTRIP);
    raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);
    raw.c_lflag |= NOFLSH;  // Ctrl+C and Ctrl+Z remain signals, but must not discard queued output.
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    state.is_taken = true;
    tcsetattr(state.terminal, TCSANOW, &raw);
    set_errors_aside();
    send(set_up);
}

void give_back() {
    // Signals are blocked, so that none cuts this short, or suspends the process because a shell has already
    // taken the foreground.
    sigset_t all, earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier);
    if (state.is_taken.exchange(false)) {
        send(take_down);
        read_to_last_answer();
        tcsetattr(state.terminal, TCSANOW, &state.settings);
        if (state.errors >= 0) {
            dup2(state.errors, STDERR_FILENO);
            close(std::exchange(state.errors, -1));
        }
    }
    pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
}

void wait_for_foreground() {
    const auto is_in_background = [] {
        const pid_t foreground = tcgetpgrp(state.terminal);
        return foreground > 0 && foreground != getpgrp();
    };
    while (is_in_background() && !is_asked_to_quit()) raise(SIGSTOP);
    state.has_continued = false;
}

void on_fatal_signal(int number) {
    give_back();
    std::signal(number, SIG_DFL);
    raise(number);
}

}  // namespace

Modes::Modes(int terminal) : signal_stack_(1 << 17) {
    state.terminal = terminal;
    // The handlers get a stack of their own, since the crash may be a stack overflow.
    stack_t stack{};
    stack.ss_sp = signal_stack_.data();
    stack.ss_size = signal_stack_.size();
    sigaltstack(&stack, &earlier_stack_);

    before_forced_exit(give_back);
    for (const int signal : {SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGSYS, SIGALRM,
                             SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ})
        watch(signal, on_fatal_signal);
    watch(SIGTSTP, [](int) { state.must_stop = true; });
    watch(SIGCONT, [](int) { state.has_continued = true; });
    watch(SIGWINCH, [](int) { state.was_resized = true; });

    wait_for_foreground();
    if (!is_asked_to_quit()) take();
}

Modes::~Modes() {
    give_back();
    before_forced_exit(nullptr);
    for (const auto& [signal, action] : earlier_actions_) sigaction(signal, &action, nullptr);
    sigaltstack(&earlier_stack_, nullptr);
}

void Modes::watch(int signal, void (*handler)(int)) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) return;
    earlier_actions_.emplace_back(signal, action);
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_ONSTACK;
    sigaction(signal, &action, nullptr);
}

void Modes::expect_answers() {
    state.answers = true;
}

bool Modes::follow_job_control() {
    if (state.must_stop.exchange(false)) {
        give_back();
        struct sigaction stop = {}, ours = {};
        stop.sa_handler = SIG_DFL;
        sigaction(SIGTSTP, &stop, &ours);
        raise(SIGTSTP);
        sigaction(SIGTSTP, &ours, nullptr);
    } else if (!state.has_continued) {
        return false;
    }
    wait_for_foreground();
    give_back();  // SIGSTOP gives no warning, so the modes may still be set.
    if (!is_asked_to_quit()) take();
    return true;
}

bool Modes::was_resized() {
    return state.was_resized.exchange(false);
}

}  // namespace mote
