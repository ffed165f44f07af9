#include "tools/dev/benchmark/race.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <memory>

#include "runtime/platform/processor.hpp"

namespace mote {
namespace {

// Waits for any child to end, and leaves its status to be collected.
pid_t next_to_end() {
    siginfo_t child{};
    if (waitid(P_ALL, 0, &child, WEXITED | WNOWAIT) < 0)
        throw std::runtime_error("cannot wait for a process");
    return child.si_pid;
}

}  // namespace

std::array<Trial, 2> race(const std::array<std::string, 2>& cores, const std::string& cart, const Plan& plan,
                          int runs) {
    pin_to_one_processor();
    std::array<std::unique_ptr<TrialProcess>, 2> running;
    std::array<Trial, 2> last;
    std::array<double, 2> seconds{};
    std::array<int, 2> finished{};
    while (std::ranges::min(finished) < runs) {
        for (const size_t side : {0, 1})
            if (!running[side]) running[side] = std::make_unique<TrialProcess>(cores[side], cart, plan);
        const size_t side = next_to_end() == running[0]->id() ? 0 : 1;
        last[side] = running[side]->wait();
        running[side].reset();
        if (!last[side].fault.empty()) break;
        seconds[side] += last[side].seconds;
        last[side].seconds = seconds[side] / ++finished[side];
    }
    return last;
}

}  // namespace mote
