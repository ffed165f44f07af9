// Measures what it costs to keep and to restore the past. docs/reference/performance.md gives the method.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/netplay/rollback.hpp"
#include "runtime/replay/time_controls.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/run/state_files.hpp"
#include "tools/dev/front_end/front_end.hpp"

using namespace mote;

namespace {

constexpr double frame_seconds = 1.0 / frames_per_second;

template <class Work>
double cpu_seconds_of(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// Walks about and taps both buttons, which gets most games past their title.
Input input_at(int64_t frame) {
    constexpr Button ways[] = {Button::right, Button::up, Button::right, Button::left, Button::down};
    Input input;
    input.held.pads[0] = bit(ways[frame / 45 % std::size(ways)]);
    if (frame % 30 >= 24) input.held.pads[0] |= bit(frame % 60 < 30 ? Button::x : Button::o);
    return input;
}

struct Play {
    Play(const std::string& path, Timeline::Keeps keeps)
        : carts(path, ""), console(builtins(), storage, load_cart(path)), timeline(console, keeps) {}

    double seconds_to_play(int frames) {
        return cpu_seconds_of([&] {
            for (int frame = 0; frame < frames; ++frame) {
                timeline.step(input_at(timeline.frame()));
                timeline.picture();
            }
        });
    }

    DiskCarts carts;
    ComposedStorage storage{carts, empty_storage(), empty_storage()};
    Console console;
    Timeline timeline;
};

// Two plays take turns, so that both meet the same machine. Then the one with a history is rewound.
void measure_rewind(const std::string& path) {
    const auto plain = std::make_unique<Play>(path, Timeline::Keeps::inputs);
    const auto kept = std::make_unique<Play>(path, Timeline::Keeps::history);
    double plain_seconds = 0;
    double kept_seconds = 0;
    while (kept->timeline.frame() < int64_t{2} * History::span) {
        plain_seconds += plain->seconds_to_play(frames_per_second);
        kept_seconds += kept->seconds_to_play(frames_per_second);
    }
    double longest_wait = 0;
    TimeControls time;
    time.is_rewinding = true;
    for (const int ticks : {1, 14, 22, 53, 131, 277, 499, 701}) {
        for (int tick = 0; tick < ticks; ++tick) time.tick(kept->timeline);
        longest_wait = std::max(longest_wait, cpu_seconds_of([&] { kept->timeline.catch_up(); }));
    }
    fmt::print("{:32.32} history adds {:4.1f}%; going on takes up to {:.2f} frames\n", without_folder(path),
               100 * (kept_seconds / plain_seconds - 1), longest_wait / frame_seconds);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

// Takes a state after ten seconds of each cart. A save includes packing it, and a load unpacking it.
void measure_states(std::span<const std::string> paths) {
    constexpr int rounds = 5;
    std::vector<double> sizes, saves, loads;
    for (const std::string& path : paths) {
        const auto play = std::make_unique<Play>(path, Timeline::Keeps::nothing);
        play->seconds_to_play(10 * frames_per_second);
        std::string file;
        std::vector<double> save_times, load_times;
        for (int round = 0; round < rounds; ++round) {
            save_times.push_back(cpu_seconds_of([&] { file = pack_state(save_state(play->console)); }));
            load_times.push_back(
                cpu_seconds_of([&] { load_state(play->console, read_state(unpack_state(file))); }));
        }
        sizes.push_back(static_cast<double>(file.size()) / 1024);
        saves.push_back(median(save_times) / frame_seconds);
        loads.push_back(median(load_times) / frame_seconds);
        fmt::print("{:32.32} heap {:4} KiB, state {:4.0f} KiB, saved in {:.2f} frames, loaded in {:.2f}\n",
                   without_folder(path), play->console.script().heap().bytes_in_use() / 1024, sizes.back(),
                   saves.back(), loads.back());
    }
    fmt::print("median of {}: state {:.0f} KiB, saved in {:.2f} frames, loaded in {:.2f}\n", paths.size(),
               median(sizes), median(saves), median(loads));
}

// In each round, player 1's last eight frames arrive, and the first of them was guessed wrongly.
double seconds_to_roll_back(const std::string& path) {
    constexpr int depth = 8, rounds = 51;
    const auto play = std::make_unique<Play>(path, Timeline::Keeps::nothing);
    play->seconds_to_play(10 * frames_per_second);
    SharedFiles files;
    SharingStorage sharing(play->storage, play->console.state(), files);
    const auto game = std::make_unique<Console>(builtins(), sharing, play->console.state().game.first_cart);
    game->load(play->console.state(), read_state(save_state(play->console)).heap);
    Rollback rollback(builtins(), files, *game);
    InputTable inputs(game->frame());

    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        const int64_t start = game->frame(), end = start + depth;
        for (int64_t frame = start; frame < end; ++frame) {
            for (const int seat : {0, 2, 3}) inputs.add(seat, seat == 0 ? input_at(frame) : Input{});
        }
        rollback.run_to(end, inputs, start);
        for (int64_t frame = start; frame < end; ++frame) {
            inputs.add(1, {.held = {.pads = {bit(round % 2 == 0 ? Button::left : Button::right)}}});
            game->step(inputs.for_console(frame));
        }
        // The frames do not count as final yet, so that each takes a snapshot, as it would in a long
        // rollback.
        times.push_back(cpu_seconds_of([&] {
            rollback.run_to(end, inputs, start);
            rollback.console().picture();
        }));
        if (rollback.console().frame() != end || rollback.console().picture() != game->picture())
            throw std::runtime_error(path + ": the rollback did not arrive at the true game");
    }
    return median(times);
}

void measure_rollbacks(std::span<const std::string> paths) {
    std::vector<double> costs;
    for (const std::string& path : paths) {
        costs.push_back(seconds_to_roll_back(path) / frame_seconds);
        fmt::print("{:32.32} rolling back eight frames takes {:.3f} frames\n", without_folder(path),
                   costs.back());
    }
    fmt::print("median of {}: {:.3f} frames; the most is {:.3f}; {} take over a quarter\n", paths.size(),
               median(costs), std::ranges::max(costs),
               std::ranges::count_if(costs, [](double cost) { return cost > 0.25; }));
}

// The median of many, with a frame run before each, as under a front end's rewind. One is too short for the
// clock of CPU time.
double seconds_to_serialize(const std::string& core, const std::string& path) {
    FrontEnd front_end(core);
    if (!front_end.load(path)) throw std::runtime_error("cannot load " + path);
    for (int frame = 0; frame < 10 * frames_per_second; ++frame) front_end.run();
    std::vector<char> state(front_end.function<size_t()>("retro_serialize_size")());
    const auto serialize = front_end.function<bool(void*, size_t)>("retro_serialize");
    std::vector<double> times;
    for (int round = 0; round < 201; ++round) {
        front_end.run();
        const auto start = std::chrono::steady_clock::now();
        if (!serialize(state.data(), state.size())) throw std::runtime_error("cannot serialise " + path);
        times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return median(times);
}

// The two cores take turns, so that both meet the same machine.
void measure_serialize(const std::string& core, const std::string& peer, const std::string& path) {
    std::vector<double> ratios(15);
    for (double& ratio : ratios) ratio = seconds_to_serialize(core, path) / seconds_to_serialize(peer, path);
    fmt::print("{:32.32} retro_serialize takes {:.2f} of the peer's time\n", without_folder(path),
               median(ratios));
}

}  // namespace

int main(int count, char** arguments) try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const std::string job = words.empty() ? "" : words[0];
    if (job == "rewind") {
        for (const std::string& path : std::span(words).subspan(1)) measure_rewind(path);
    } else if (job == "states" && words.size() > 1) {
        measure_states(std::span(words).subspan(1));
    } else if (job == "rollback" && words.size() > 1) {
        measure_rollbacks(std::span(words).subspan(1));
    } else if (job == "serialize" && words.size() > 3) {
        for (const std::string& path : std::span(words).subspan(3))
            measure_serialize(words[1], words[2], path);
    } else {
        throw std::runtime_error(
            "usage: mote_state_benchmark rewind CART... | states CART... | rollback CART... | "
            "serialize CORE.so PEER.so CART...");
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
