#include "tools/dev/benchmark/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "tools/dev/benchmark/carts.hpp"
#include "tools/dev/benchmark/race.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

// The benchmark's own carts print their checksum in their 600th draw. If that comes after frame 600, the core
// has skipped draws.
constexpr int checksum_draw = 600;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

// A cart that has a fault on the core is dropped.
std::vector<fs::path> heaviest_first(const std::vector<fs::path>& carts, const std::string& core,
                                     const Plan& plan) {
    std::multimap<double, fs::path, std::greater<>> by_time;
    for (const fs::path& cart : carts) {
        const Trial trial = TrialProcess(core, cart.string(), plan).wait();
        if (trial.fault.empty()) by_time.emplace(trial.seconds, cart);
    }
    std::vector<fs::path> sorted;
    for (const auto& [seconds, cart] : by_time) sorted.push_back(cart);
    return sorted;
}

// The first frame, from 1, in which the two cores differ by a pixel or a sample. It is 0 if there is none.
ptrdiff_t first_different_frame(const Comparison& comparison, const fs::path& cart) {
    Plan plan = comparison.plan;
    plan.hashes_frames = true;
    const auto ours = TrialProcess(comparison.ours, cart.string(), plan).wait().frame_hashes;
    const auto peer = TrialProcess(comparison.peer, cart.string(), plan).wait().frame_hashes;
    return ours == peer ? 0 : std::ranges::mismatch(ours, peer).in1 - ours.begin() + 1;
}

// Whether two runs used much the same colours. Pictures cannot be compared exactly, since cores differ in
// their random numbers, but this catches a core that shows an error screen without reporting it.
bool look_alike(const Trial& a, const Trial& b) {
    int shared = 0;
    int all = 0;
    for (size_t colour = 0; colour < a.shades.size(); ++colour) {
        shared += std::min(a.shades[colour], b.shades[colour]);
        all += a.shades[colour];
    }
    return shared >= all * 3 / 4;
}

// Why two trials do not show the same work, or nothing.
std::string objection(const Trial& ours, const Trial& peer, bool needs_checksums) {
    if (!ours.fault.empty()) return "Mote " + ours.fault;
    if (!peer.fault.empty()) return "the peer " + peer.fault;
    if (!look_alike(ours, peer)) return "the pictures differ";
    if (!needs_checksums) return "";
    if (ours.checksum.empty()) return "Mote prints no checksum";
    if (peer.checksum.empty()) return "the peer prints no checksum";
    return ours.checksum_frame > checksum_draw ? "Mote skips draws; raise --cpu" : "";
}

}  // namespace

bool compare(const Comparison& comparison) {
    const Plan& plan = comparison.plan;
    auto carts = carts_in(comparison.paths);
    if (comparison.heaviest != 0) carts = heaviest_first(carts, comparison.ours, plan);

    fmt::print("Frames a CPU second: means of at least {} runs of {} frames\n", comparison.runs, plan.frames);
    fmt::print("{:32} {:>8} {:>8} {:>7}  {}\n", "cart", "Mote", "peer", "ratio",
               comparison.needs_checksums ? "checksums" : "");
    std::vector<double> ratios;
    size_t tried = 0;
    bool has_failed = false;
    for (const fs::path& cart : carts) {
        if (comparison.heaviest != 0 && ratios.size() == comparison.heaviest) break;
        ++tried;
        fmt::print("{:32.32} ", cart.filename().string());
        if (const auto frame =
                comparison.needs_identical_frames ? first_different_frame(comparison, cart) : 0) {
            fmt::print("left out: frame {} differs\n", frame);
            has_failed = true;
            continue;
        }
        const auto [ours, peer] =
            race({comparison.ours, comparison.peer}, cart.string(), plan, comparison.runs);
        if (const std::string why_not = objection(ours, peer, comparison.needs_checksums); !why_not.empty()) {
            fmt::print("left out: {}\n", why_not);
            has_failed |= comparison.needs_checksums;
            continue;
        }
        ratios.push_back(peer.seconds / ours.seconds);
        const std::string checksums =
            ours.checksum + (ours.checksum == peer.checksum ? " = " : " / ") + peer.checksum;
        fmt::print("{:8.0f} {:8.0f} {:6.2f}x  {}\n", plan.frames / ours.seconds, plan.frames / peer.seconds,
                   ratios.back(), comparison.needs_checksums ? checksums : "");
    }
    if (ratios.empty()) return false;

    double logarithms = 0;
    for (const double ratio : ratios) logarithms += std::log(ratio);
    fmt::print("{} of {} carts: geometric mean {:.2f}x, median {:.2f}x, least {:.2f}x\n", ratios.size(),
               tried, std::exp(logarithms / static_cast<double>(ratios.size())), median(ratios),
               std::ranges::min(ratios));
    return !has_failed;
}

}  // namespace mote
