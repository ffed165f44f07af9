// Puts the terminal into the modes that a game needs (raw input, the alternate screen, mouse reports), and
// restores it however the process ends or is suspended.
#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace mote {

// Only one Modes may exist at a time, since it installs signal handlers.
class Modes {
public:
    explicit Modes(int terminal);
    ~Modes();
    Modes(const Modes&) = delete;
    Modes& operator=(const Modes&) = delete;

    // Call once the terminal has been seen to answer requests. Restoring it then waits longer for its last
    // answers, which the shell would otherwise take for typing.
    static void expect_answers();

    // Suspends the process here if Ctrl+Z has asked for that. Returns true if the process has been suspended
    // since the last call, in which case the terminal has been set up again and must be redrawn.
    static bool follow_job_control();
    static bool was_resized();  // Since the last call.

private:
    void watch(int signal, void (*handler)(int));

    std::vector<std::pair<int, struct sigaction>> earlier_actions_;
    std::vector<char> signal_stack_;
    stack_t earlier_stack_{};
};

}  // namespace mote
