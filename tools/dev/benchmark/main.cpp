#include <CLI/CLI.hpp>

#include "tools/dev/benchmark/comparison.hpp"

int main(int count, char** arguments) {
    std::string ours = MOTE_CORE;
    std::string peer;
    std::vector<std::string> carts;
    mote::Plan plan;

    CLI::App app("Compares the speed of Mote's libretro core with another's.");
    app.option_defaults()->always_capture_default();
    app.add_option("PEER", peer, "The other core")->required()->check(CLI::ExistingFile);
    app.add_option("CARTS", carts, "Carts, or folders of them; by default, the benchmark's six")
        ->check(CLI::ExistingPath);
    app.add_option("--core", ours, "Mote's core")->check(CLI::ExistingFile);
    app.add_option("--frames", plan.frames, "Frames in each run")->check(CLI::PositiveNumber);
    app.add_option("--runs", plan.runs, "Runs of each cart on each core")->check(CLI::PositiveNumber);
    app.add_option("--cpu", plan.cpu, "Mote's CPU budget")->check(CLI::PositiveNumber);
    app.add_option("--patience", plan.patience, "CPU seconds before a run counts as hung")
        ->check(CLI::PositiveNumber);
    CLI11_PARSE(app, count, arguments);

    const bool uses_own_carts = carts.empty();
    if (uses_own_carts) carts.emplace_back(MOTE_BENCHMARK_CARTS);
    return mote::compare(ours, peer, carts, plan, uses_own_carts) ? 0 : 1;
}
