// The console's main loop: top-level code, _init, and then update, draw and flip, over and over.
//
// A cart may be in the middle of any function when a frame ends, so the loop is a state machine, whose state
// is a Loop (see loop.hpp). Each period gives the cart a budget of cycles. Its Lua task runs until it
// returns, flips or has spent the budget, and `advance` starts the next stage when it returns.
#include <algorithm>
#include <utility>

#include "runtime/console/console.hpp"
#include "runtime/console/program.hpp"

namespace mote {
namespace {

using Stage = Loop::Stage;

constexpr int longest_callback = 30 * frames_per_second;
constexpr int bytes_collected_per_frame = 2 * lua_bytes;

// The callback that a stage runs.
std::optional<Callback> callback_of(const Loop& loop) {
    switch (loop.stage) {
        case Stage::init: return Callback::init;
        case Stage::update: return loop.pace.uses_update60 ? Callback::update60 : Callback::update;
        case Stage::draw: return Callback::draw;
        case Stage::own_loop: return Callback::mainloop;
        default: return std::nullopt;
    }
}

void enter(Stage stage, Loop& loop, Script& script) {
    loop.stage = stage;
    if (const auto callback = callback_of(loop)) {
        start_callback(script, *callback);
    } else {
        start_lookup(script);
    }
}

}  // namespace

Script::Task Console::task() const {
    return state_.menu.calling_slot != 0 ? Script::Task::side : Script::Task::main;
}

void Console::begin_period(Loop::Phase phase) {
    Loop& loop = state_.loop;
    loop.phase = phase;
    loop.budget = state_.cycles_per_period() + std::min(loop.budget, 0);
    loop.collections = 0;
    loop.bytes_collected = std::max(loop.bytes_collected - bytes_collected_per_frame * loop.pace.period(), 0);
    if (state_.menu.calling_slot == 0 && loop.is_update_due) begin_update();
}

// Returns true when the period is over, and false if it was cut short at the stop point.
bool Console::run_period(StopPoint& stop) {
    Loop& loop = state_.loop;
    bool goes_on = true;
    while (goes_on && (loop.budget > 0 || loop.is_paused)) {
        const Stage before = loop.stage;
        goes_on = run_task(stop);
        if (loop.is_paused) return false;
        if (goes_on && stop.after_init && before == Stage::init && loop.stage == Stage::lookup) return false;
    }
    loop.frames_to_wait = loop.pace.period();
    if (!goes_on) return true;

    // The budget is spent. Unless the screen is held, that counts as a flip, since many small carts never
    // flip.
    loop.frames_since_flip += loop.pace.period();
    if (loop.holds_screen) return true;
    state_.shown = capture_screen(state_.machine.memory);
    loop.is_update_due = true;
    if (!loop.is_in_callback()) loop.frames_since_flip = 0;
    return true;
}

// Returns whether the cart has more to do in this period.
bool Console::run_task(StopPoint& stop) {
    Loop& loop = state_.loop;
    const Script::Run run = script_.resume(task(), loop.budget, stop.instructions, stop.probe);
    if (stop.instructions) stop.instructions = std::max<int64_t>(*stop.instructions - run.instructions, 0);
    instructions_run_ += run.instructions;
    cycles_run_ += run.cycles;
    loop.budget -= run.cycles;
    loop.used = std::min(loop.used + run.cycles, most_cycles_counted);
    loop.system_used = std::min(loop.system_used + run.system_cycles, most_cycles_counted);
    loop.is_paused = run.stop == Script::Stop::paused;
    if (loop.is_paused) return true;

    const bool flips =
        state_.running.request == CartState::Request::flip || run.stop == Script::Stop::yielded;
    if (run.stop == Script::Stop::failed) fail(failure_in(task(), script_.fault(task())));
    if (obey_request()) return false;
    if (flips) flip();
    return (run.stop != Script::Stop::returned || advance()) && !flips;
}

// Returns whether the cart is over, or about to be replaced.
bool Console::obey_request() {
    const auto request = std::exchange(state_.running.request, CartState::Request::none);
    if (status() == Status::running && request == CartState::Request::stop) finish(Status::ended);
    if (status() == Status::running && request == CartState::Request::shut_down) finish(Status::shut_down);
    return status() != Status::running || state_.game.next;
}

Console::CallOutcome Console::call(Value function, std::span<const Value> arguments) {
    cycles_of_call_ = 0;
    if (state_.menu.calling_slot != 0)
        return state_.explain({.message = "a menu item's callback is still running"});
    CallProgress progress = begin_call(function, arguments);
    std::optional<CallOutcome> outcome;
    while (!outcome) outcome = continue_call(progress);
    return *outcome;
}

Console::CallProgress Console::begin_call(Value function, std::span<const Value> arguments,
                                          Script::Task task) {
    cycles_of_call_ = 0;
    script_.start(task, function, arguments);
    return {task};
}

std::optional<Console::CallOutcome> Console::continue_call(CallProgress& progress, StepProbe* probe) {
    state_.events.clear();
    for (; progress.frames < longest_callback; progress.frames += state_.loop.pace.period()) {
        const int speed = state_.cycles_per_period() / (cycles_per_frame * state_.loop.pace.period());
        const int budget = std::exchange(progress.budget_left, {}).value_or(state_.cycles_per_period());
        const int carts_budget = std::exchange(state_.loop.budget, budget);
        const Script::Run run = script_.resume(progress.task, budget, std::nullopt, probe);
        cycles_of_call_ += run.cycles / speed;
        state_.loop.budget = carts_budget;
        if (run.stop == Script::Stop::paused) {
            progress.budget_left = budget - run.cycles;
            return std::nullopt;
        }
        if (run.stop == Script::Stop::failed) return failure_in(progress.task, script_.fault(progress.task));

        const bool was_running = status() == Status::running;
        if (obey_request() && was_running) return std::vector<Value>();
        const auto results = script_.results(progress.task);
        if (run.stop == Script::Stop::returned) return std::vector<Value>(results.begin(), results.end());
    }
    return state_.explain({.message = "stuck: the call ran for 30 seconds without returning"});
}

void Console::begin_update() {
    Loop& loop = state_.loop;
    loop.is_update_due = false;
    loop.time += loop.pace.period();
    ++loop.updates;
    state_.read_input();
}

void Console::flip() {
    Loop& loop = state_.loop;
    state_.shown = capture_screen(state_.machine.memory);
    loop.is_update_due = true;
    loop.frames_since_flip = 0;
    // In a cart with its own loop, the time before the first flip is start-up, which is not measured.
    if (loop.is_in_callback() || loop.has_flipped)
        state_.cpu.note(loop.used * FIX_ONE / state_.cycles_per_period());
    loop.has_flipped = true;
    // If a callback has called flip itself, its next picture must still not be shown half drawn.
    loop.holds_screen = loop.is_in_callback();
    loop.used = loop.system_used = loop.used_before_update = 0;
}

// Starts the next stage after a task has returned. Returns whether that stage runs in this period.
bool Console::advance() {
    Loop& loop = state_.loop;
    const auto results = script_.results(task());
    const auto gave = [&](size_t index) { return index < results.size() && results[index].truthy(); };
    const auto has = [&](Callback callback) { return gave(static_cast<size_t>(callback)); };

    if (PauseMenu& menu = state_.menu; menu.calling_slot != 0) {
        menu.calling_slot = 0;
        menu.is_open = menu.reopens || gave(0);
        return false;
    }

    switch (loop.stage) {
        case Stage::top_level:
            if (!keep_callbacks(script_)) break;
            enter(Stage::init, loop, script_);
            return true;

        case Stage::init: enter(Stage::lookup, loop, script_); return true;

        case Stage::lookup:
            if (!has(Callback::update) && !has(Callback::update60) && !has(Callback::draw) &&
                !has(Callback::mainloop)) {
                break;
            }
            loop.pace.uses_update60 = has(Callback::update60);
            loop.pace.fps = loop.pace.uses_update60 ? 60 : 30;
            loop.budget = std::min(loop.budget, state_.cycles_per_period());
            if (has(Callback::mainloop)) {
                enter(Stage::own_loop, loop, script_);
                return true;
            }
            enter(Stage::update, loop, script_);
            loop.holds_screen = true;
            loop.used = loop.system_used = 0;
            begin_update();
            return true;

        case Stage::update:
            if (update_was_skipped(script_)) {
                loop.pace.uses_update60 = true;
            } else if (!loop.pace.updates_twice() || ++loop.updates_this_pass >= 2) {
                enter(Stage::draw, loop, script_);
                return true;
            } else if (loop.pace.is_halved) {
                loop.used_before_update = loop.used;
                begin_update();
            } else {
                state_.read_input();
            }
            enter(Stage::update, loop, script_);
            return true;

        case Stage::draw:
            // If this pass overran its period, the next one updates twice to make up the time. That goes on
            // until one update and the draw fit in a period again.
            loop.pace.is_halved = loop.used - loop.used_before_update > state_.cycles_per_period();
            loop.updates_this_pass = 0;
            if (loop.pace.fps < 60)
                loop.pace.uses_update60 = false;  // Below 60 fps, each pass looks for _update60 again.
            enter(Stage::update, loop, script_);
            flip();
            return false;

        case Stage::own_loop: break;
    }
    finish(Status::ended);
    return false;
}

// Lua names a function by how its caller found it, so it has no name for a callback. This fills that in.
std::vector<LiveCall> Console::calls_in(Script::Task running) const {
    std::vector<LiveCall> calls = script_.calls(running);
    const auto callback = callback_of(state_.loop);
    if (callback && running == Script::Task::main && !calls.empty() && calls.size() < longest_traceback)
        calls.back().frame.name = name_of(*callback);
    return calls;
}

std::vector<LiveCall> Console::calls() const {
    return state_.game.next ? std::vector<LiveCall>() : calls_in(task());
}

Failure Console::failure_in(Script::Task failed, Fault fault) const {
    const std::vector<LiveCall> calls = calls_in(failed);
    fault.stack.clear();
    for (const LiveCall& call : calls) fault.stack.push_back(call.frame);
    Failure failure = state_.explain(fault);
    add_locals(failure, calls);
    return failure;
}

bool Console::is_stuck() const {
    const Loop& loop = state_.loop;
    return status() == Status::running && loop.frames_since_flip >= longest_callback && loop.is_in_callback();
}

Failure Console::where_it_runs(std::string message) const {
    if (state_.game.next) return state_.explain({.message = std::move(message)});
    const std::vector<LiveCall> running = calls();
    return failure_in(
        task(), {.message = std::move(message), .line = running.empty() ? 0 : running.front().frame.line});
}

}  // namespace mote
