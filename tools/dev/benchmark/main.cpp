#include <CLI/CLI.hpp>

#include "tools/dev/benchmark/comparison.hpp"
#include "tools/dev/benchmark/start.hpp"

int main(int count, char** arguments) {
    mote::Comparison comparison{.ours = MOTE_CORE};
    std::string program = MOTE_PROGRAM;
    bool times_start = false;
    mote::Plan& plan = comparison.plan;

    CLI::App app("Compares the speed of Mote's libretro core with another's.");
    app.option_defaults()->always_capture_default();
    app.add_option("PEER", comparison.peer, "The other core")->required()->check(CLI::ExistingFile);
    app.add_option("CARTS", comparison.paths, "Carts, or folders of them; by default, the benchmark's own")
        ->check(CLI::ExistingPath);
    app.add_option("--core", comparison.ours, "Mote's core")->check(CLI::ExistingFile);
    app.add_option("--frames", plan.frames, "Frames in each run")->check(CLI::PositiveNumber);
    app.add_option("--runs", comparison.runs, "Runs of each cart on the slower core")
        ->check(CLI::PositiveNumber);
    app.add_option("--cpu", plan.cpu, "Mote's CPU budget")->check(CLI::PositiveNumber);
    app.add_option("--patience", plan.patience, "CPU seconds before a run counts as hung")
        ->check(CLI::PositiveNumber);
    app.add_option("--heaviest", comparison.heaviest,
                   "Compare only this many carts, which take Mote longest");
    app.add_flag("--identical", comparison.needs_identical_frames,
                 "Fail unless every pixel and sample is the same, as with an older Mote");
    app.add_flag("--start", times_start, "Compare how soon mote starts; PEER is another mote");
    app.add_option("--mote", program, "The mote that --start times")->check(CLI::ExistingFile);
    CLI11_PARSE(app, count, arguments);

    comparison.needs_checksums = comparison.paths.empty();
    if (comparison.paths.empty()) comparison.paths.emplace_back(MOTE_BENCHMARK_CARTS);
    if (times_start) return mote::compare_starts(program, comparison.peer, comparison.paths) ? 0 : 1;
    return mote::compare(comparison) ? 0 : 1;
}
