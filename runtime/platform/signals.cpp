#include "runtime/platform/signals.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <initializer_list>

#include "runtime/platform/windows.hpp"

namespace mote {
namespace {

using SignalClock = std::chrono::steady_clock;

// A signal belongs to the process, so these are global.
std::atomic<int> caught = 0;
std::atomic<SignalClock::time_point> impatient_from = SignalClock::time_point::max();
std::atomic<void (*)()> forced_exit_clean_up = nullptr;

void ask_to_quit(int number) {
    if (int none = 0; caught.compare_exchange_strong(none, number))
        impatient_from = SignalClock::now() + std::chrono::seconds(2);
}

#ifdef _WIN32

constexpr int hang_up_signal = SIGTERM;

// This is the status of a program that Windows itself ends at a Ctrl+C.
void end_by(int number) {
    TerminateProcess(GetCurrentProcess(), number == SIGINT ? STATUS_CONTROL_C_EXIT : 128 + number);
}

// Windows calls this on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    ask_to_quit(is_key ? SIGINT : hang_up_signal);
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), nullptr);  // Ends a wait for standard input.
    // When the console is closed, the process ends as this returns. Until then it has five seconds to save.
    if (!is_key) Sleep(INFINITE);
    if (SignalClock::now() < impatient_from.load()) return TRUE;
    if (const auto clean_up = forced_exit_clean_up.load()) clean_up();
    end_by(SIGINT);
    return TRUE;
}

#else

constexpr int hang_up_signal = SIGHUP;

void end_by(int number) {
    std::signal(number, SIG_DFL);
    std::raise(number);
}

// A signal that the process was started to ignore, as by nohup, stays ignored.
void handle_quit_signals(void (*handler)(int), bool resumes_calls) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action = {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;
        action.sa_handler = handler;
        action.sa_flags = resumes_calls ? SA_RESTART : 0;
        sigaction(number, &action, nullptr);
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

#endif

}  // namespace

void catch_quit_signals() {
#ifdef _WIN32
    SetConsoleCtrlHandler(on_console_event, TRUE);
#else
    handle_quit_signals(on_signal_to_quit, false);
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
