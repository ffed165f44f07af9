#include "tools/dev/benchmark/trial.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <sstream>
#include <utility>

#include "runtime/machine/audio.hpp"
#include "runtime/media/png.hpp"
#include "tools/dev/front_end/front_end.hpp"

namespace mote {
namespace {

constexpr std::string_view checksum_mark = "checksum ";

// Walks about and taps both buttons, which gets most games past their title.
uint16_t pad_at(int frame) {
    constexpr int ways[] = {RETRO_DEVICE_ID_JOYPAD_RIGHT, RETRO_DEVICE_ID_JOYPAD_UP,
                            RETRO_DEVICE_ID_JOYPAD_RIGHT, RETRO_DEVICE_ID_JOYPAD_LEFT,
                            RETRO_DEVICE_ID_JOYPAD_DOWN};
    const bool taps = frame % 30 >= 24;
    const int button = frame % 60 < 30 ? RETRO_DEVICE_ID_JOYPAD_A : RETRO_DEVICE_ID_JOYPAD_B;
    return 1 << ways[frame / 45 % std::size(ways)] | int{taps} << button;
}

double cpu_seconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

template <class Element>
size_t hash_of_span(std::span<const Element> span) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(span.data()), span.size_bytes()});
}

Trial measure(const std::string& core, const std::string& cart, const Plan& plan, const std::string& folder) {
    FrontEnd front_end(core, {{"mote_cpu", std::to_string(plan.cpu)}, {"mote_seed", "0"}});
    front_end.save_folder = folder;
    Trial trial;
    std::vector<uint32_t> sample;
    const double start = cpu_seconds();
    if (!front_end.load(cart)) return {"cannot load it"};
    for (int frame = 1; frame <= plan.frames; ++frame) {
        front_end.pads[0] = pad_at(frame);
        front_end.run();
        for (int i = 0; i < 4; ++i)
            sample.push_back(front_end.colour(sample.size() * 5003 % std::tuple_size_v<Picture>));
        if (trial.checksum_frame == 0 && front_end.log.starts_with(checksum_mark))
            trial.checksum_frame = frame;
        if (plan.hashes_frames)
            trial.frame_hashes.push_back(hash_of_span(front_end.picture) ^ hash_of_span(front_end.stereo));
    }
    trial.seconds = cpu_seconds() - start;

    for (const uint32_t colour : sample) ++trial.shades[nearest_colour(colour)];
    std::fflush(nullptr);
    const std::string printed = front_end.log + front_end.problems + read_file(folder + "/printed");
    if (const size_t mark = printed.find(checksum_mark); mark != std::string::npos) {
        const std::string line = printed.substr(mark, printed.find('\n', mark) - mark);
        trial.checksum = line.substr(line.rfind(' ') + 1);
    }
    if (!front_end.problems.empty()) trial.fault = "reports a problem";
    if (front_end.has_shut_down) trial.fault = "shuts down";
    if (front_end.pictures < plan.frames) trial.fault = "leaves out pictures";
    if (front_end.samples < int64_t{plan.frames - 2} * (sample_rate / 60)) trial.fault = "leaves out sound";
    return trial;
}

[[noreturn]] void be_child(const std::string& core, const std::string& cart, const Plan& plan,
                           const std::string& folder) {
    const rlimit limit{static_cast<rlim_t>(plan.patience), static_cast<rlim_t>(plan.patience) + 1};
    setrlimit(RLIMIT_CPU, &limit);
    Trial trial;
    try {
        if (std::freopen((folder + "/printed").c_str(), "w", stdout) == nullptr) _exit(1);
        dup2(STDOUT_FILENO, STDERR_FILENO);
        trial = measure(core, cart, plan, folder);
    } catch (const std::exception& error) {
        trial.fault = error.what();
    }
    std::ostringstream result;
    result << trial.fault << '\n' << trial.checksum << '\n' << trial.checksum_frame << ' ' << trial.seconds;
    for (const int count : trial.shades) result << ' ' << count;
    for (const size_t hash : trial.frame_hashes) result << ' ' << hash;
    write_file(folder + "/result", result.str());
    _exit(0);
}

}  // namespace

TrialProcess::TrialProcess(const std::string& core, const std::string& cart, const Plan& plan) {
    std::fflush(nullptr);
    id_ = fork();
    if (id_ == 0) be_child(core, cart, plan, folder_.path());
    if (id_ < 0) throw std::runtime_error("cannot start a process");
}

TrialProcess::~TrialProcess() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

Trial TrialProcess::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    const auto text = read_file_if_present(folder_.path() + "/result");
    if (!text) return {WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU ? "hangs" : "crashes"};
    Trial trial;
    std::istringstream result(*text);
    std::getline(result, trial.fault);
    std::getline(result, trial.checksum);
    result >> trial.checksum_frame >> trial.seconds;
    for (int& count : trial.shades) result >> count;
    for (size_t hash = 0; result >> hash;) trial.frame_hashes.push_back(hash);
    return trial;
}

}  // namespace mote
