#include "tools/dev/benchmark/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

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

std::vector<fs::path> carts_in(const std::vector<std::string>& paths) {
    std::vector<fs::path> carts;
    for (const std::string& path : paths) {
        if (!fs::is_directory(path)) {
            carts.emplace_back(path);
            continue;
        }
        for (const auto& entry : fs::recursive_directory_iterator(path)) {
            const std::string name = entry.path().string();
            if (name.ends_with(".p8") || name.ends_with(".p8.png")) carts.push_back(entry.path());
        }
    }
    std::ranges::sort(carts);
    return carts;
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

bool compare(const std::string& ours, const std::string& peer, const std::vector<std::string>& paths,
             const Plan& plan, bool needs_checksums) {
    fmt::print("Frames a CPU second: medians of {} runs of {} frames\n", plan.runs, plan.frames);
    fmt::print("{:32} {:>8} {:>8} {:>7}  {}\n", "cart", "Mote", "peer", "ratio",
               needs_checksums ? "checksums" : "");
    const auto carts = carts_in(paths);
    std::vector<double> ratios;
    for (const fs::path& cart : carts) {
        std::vector<double> our_times, peer_times;
        std::string why_not, checksums;
        for (int run = 0; run < plan.runs && why_not.empty(); ++run) {
            const Trial mine = run_trial(ours, cart.string(), plan);
            const Trial theirs = run_trial(peer, cart.string(), plan);
            why_not = objection(mine, theirs, needs_checksums);
            our_times.push_back(mine.seconds);
            peer_times.push_back(theirs.seconds);
            if (needs_checksums)
                checksums =
                    mine.checksum + (mine.checksum == theirs.checksum ? " = " : " / ") + theirs.checksum;
        }
        fmt::print("{:32.32} ", cart.filename().string());
        if (!why_not.empty()) {
            fmt::print("left out: {}\n", why_not);
            continue;
        }
        ratios.push_back(median(peer_times) / median(our_times));
        fmt::print("{:8.0f} {:8.0f} {:6.2f}x  {}\n", plan.frames / median(our_times),
                   plan.frames / median(peer_times), ratios.back(), checksums);
    }
    if (ratios.empty()) return false;

    double logarithms = 0;
    for (const double ratio : ratios) logarithms += std::log(ratio);
    fmt::print("{} of {} carts: geometric mean {:.2f}x, median {:.2f}x, least {:.2f}x\n", ratios.size(),
               carts.size(), std::exp(logarithms / static_cast<double>(ratios.size())), median(ratios),
               std::ranges::min(ratios));
    return !needs_checksums || ratios.size() == carts.size();
}

}  // namespace mote
