// Takes the terminal over, and gives it back however the process ends or stops.
#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace mote {

// There is one at a time, since signals belong to the process.
class Modes {
public:
    explicit Modes(int terminal);
    ~Modes();
    Modes(const Modes&) = delete;
    Modes& operator=(const Modes&) = delete;

    // Giving the terminal back then waits longer for its last answers, which the shell would take for typing.
    static void expect_answers();

    // Stops here if Ctrl+Z asked for it. Returns whether the process has been away, and the terminal is newly
    // set up.
    static bool follow_job_control();
    static bool was_resized();  // Since the last call.

private:
    void watch(int signal, void (*handler)(int));

    std::vector<std::pair<int, struct sigaction>> earlier_actions_;
    std::vector<char> signal_stack_;
    stack_t earlier_stack_{};
};

}  // namespace mote
