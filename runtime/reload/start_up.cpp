#include "runtime/reload/start_up.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/console/program.hpp"
#include "runtime/reload/heap_view.hpp"

namespace mote::reload {

std::shared_ptr<const Cart> StartUp::Files::find_module(const Cart& from, const std::string& path) {
    for (const auto& module : modules) {
        if (normal_path(module->path) == normal_path(folder_of(from.path) + path)) return module;
    }
    return ComposedStorage::find_module(from, path);
}

StartUp::StartUp(Console& game, const Builtins& builtins, Storage& files,
                 const std::shared_ptr<const Cart>& cart, Modules modules)
    : files_(files, std::move(modules)), console_(builtins, files_, cart, game.state().settings) {
    const ConsoleState& live = game.state();
    const auto first = std::make_unique<ConsoleState>(console_.state());
    first->game.first_cart = live.game.first_cart;
    first->game.trail = live.game.trail;
    first->game.next = Launch{cart, live.running.parameter};
    first->game.seeds_used = live.game.seeds_used - 1;
    // Were a new variable to get what the saves held at first, the game would save that over its progress.
    first->saves.open = live.saves.open;
    first->saves.found_missing = live.saves.found_missing;
    // A cart that another has loaded may have been handed something in memory.
    if (live.running.cart != live.game.first_cart) first->machine.memory = live.machine.memory;
    console_.replace_state(*first);
    console_.disable_sound();
    if (game.script().traps_overflow()) console_.script().trap_overflow();
    run(live.loop.stage > Loop::Stage::init);
}

// A cart whose main loop is in its top-level code or its _init has started up when it first flips.
void StartUp::run(bool game_has_started) {
    const int most_frames = (game_has_started ? 30 : 1) * frames_per_second;
    while (!has_finished_ && console_.frame() < most_frames) {
        has_finished_ = !console_.step_until({}, {.after_init = true});
        if (console_.status() != Status::running || state().game.next) return;
        if (!game_has_started && state().loop.has_flipped) return;
    }
    if (!has_finished_) return;

    Script& script = console_.script();
    if (script.resume(Script::Task::main, cycles_per_frame).stop != Script::Stop::returned) return;
    const auto found = script.results(Script::Task::main);
    if (found.size() <= static_cast<size_t>(Callback::mainloop)) return;
    const auto has = [&](Callback callback) { return found[static_cast<size_t>(callback)].truthy(); };
    callbacks_ = {has(Callback::update60), has(Callback::mainloop),
                  has(Callback::update) || has(Callback::update60) || has(Callback::draw)};
}

std::optional<Failure> StartUp::require(const Cart& module) {
    const auto required = find_required(console_.script());
    if (!required) return std::nullopt;
    const Value name = console_.script().heap().string(path_in_game(files_, *state().running.cart, module));
    const auto outcome = console_.call(required->function, {&name, 1});
    const auto* failure = std::get_if<Failure>(&outcome);
    return failure != nullptr ? std::optional(*failure) : std::nullopt;
}

}  // namespace mote::reload
