#include "runtime/platform/signals.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace mote {
namespace {

using SignalClock = std::chrono::steady_clock;

#ifdef _WIN32
constexpr int quit_signals[] = {SIGINT, SIGTERM};
constexpr int hang_up_signal = SIGTERM;
#else
constexpr int quit_signals[] = {SIGINT, SIGTERM, SIGHUP};
constexpr int hang_up_signal = SIGHUP;
#endif

// A signal belongs to the process, so these are global.
std::atomic<int> caught = 0;
std::atomic<SignalClock::time_point> impatient_from = SignalClock::time_point::max();
std::atomic<void (*)()> forced_exit_clean_up = nullptr;

void ask_to_quit(int number) {
    if (int none = 0; caught.compare_exchange_strong(none, number))
        impatient_from = SignalClock::now() + std::chrono::seconds(2);
}

void end_by(int number) {
    std::signal(number, SIG_DFL);
    std::raise(number);
}

// A signal that the process was started to ignore, as by nohup, stays ignored.
void handle_quit_signals(void (*handler)(int), [[maybe_unused]] bool resumes_calls) {
    for (const int number : quit_signals) {
#ifdef _WIN32
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
#else
        struct sigaction action = {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;
        action.sa_handler = handler;
        action.sa_flags = resumes_calls ? SA_RESTART : 0;
        sigaction(number, &action, nullptr);
#endif
    }
}

void on_signal_to_quit(int number) {
    ask_to_quit(number);
    // The first signal ends a wait for standard input. A later one must not cut short the writing of a file.
    handle_quit_signals(on_signal_to_quit, true);
    if (number != SIGINT || SignalClock::now() < impatient_from.load()) return;
    if (const auto clean_up = forced_exit_clean_up.load()) clean_up();
    end_by(number);
}

}  // namespace

void catch_quit_signals() {
    handle_quit_signals(on_signal_to_quit, false);
#ifndef _WIN32
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, as a full disk does.
    // SIGPIPE means that the reader of standard output has gone. It may come again as output is flushed at
    // exit.
    std::signal(SIGPIPE, ask_to_quit);
#endif
}

bool is_asked_to_quit() {
    return caught != 0;
}

void note_lost_display() {
    ask_to_quit(hang_up_signal);
}

void before_forced_exit(void (*clean_up)()) {
    forced_exit_clean_up = clean_up;
}

void pass_on_quit_signal() {
    if (caught != 0) end_by(caught);
}

}  // namespace mote
