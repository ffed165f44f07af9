#include "tools/dev/benchmark/start.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <optional>

#include "runtime/platform/processor.hpp"
#include "tools/dev/benchmark/carts.hpp"

namespace mote {
namespace {

// A start is as short as a turn on the processor, so taking turns is as fair as running at once.
constexpr int starts = 200;

double milliseconds_of(const timeval& time) {
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

// The CPU time, with the kernel's share. It is empty if the program fails.
std::optional<double> start_milliseconds(const std::string& program, const std::string& cart) {
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execl(program.c_str(), "mote", "run", cart.c_str(), "--headless", "--frames", "1", nullptr);
        _exit(1);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) return std::nullopt;
    return milliseconds_of(usage.ru_utime) + milliseconds_of(usage.ru_stime);
}

}  // namespace

bool compare_starts(const std::string& ours, const std::string& peer, const std::vector<std::string>& paths) {
    pin_to_one_processor();
    fmt::print("CPU milliseconds to start, run one frame and exit: means of {} runs\n", starts);
    fmt::print("{:32} {:>8} {:>8} {:>7}\n", "cart", "Mote", "peer", "ratio");
    for (const std::filesystem::path& cart : carts_in(paths)) {
        double our_total = 0, peer_total = 0;
        for (int i = 0; i < starts; ++i) {
            const auto our_time = start_milliseconds(ours, cart.string());
            const auto peer_time = start_milliseconds(peer, cart.string());
            if (!our_time || !peer_time) {
                fmt::print(stderr, "{} fails on {}\n", our_time ? peer : ours, cart.string());
                return false;
            }
            our_total += *our_time;
            peer_total += *peer_time;
        }
        fmt::print("{:32.32} {:8.2f} {:8.2f} {:6.2f}x\n", cart.filename().string(), our_total / starts,
                   peer_total / starts, peer_total / our_total);
    }
    return true;
}

}  // namespace mote
