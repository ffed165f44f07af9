#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runtime/console/console_context.hpp"
#include "runtime/script/script.hpp"

namespace mote {

// The globals that a cart of each dialect starts with.
struct Builtins {
    std::vector<const Builtin*> pico8;
    std::vector<const Builtin*> mote;
    std::vector<const Builtin*> made;  // Those that are no globals, but that others make, such as iterators.
};

// Where a frame is to stop. With the defaults, it runs to its end.
struct StopPoint {
    bool after_init = false;  // When _init has returned, and before the first update.
    // Stop after this many more Lua instructions, as Script::resume counts them.
    std::optional<int64_t> instructions;
    StepProbe* probe = nullptr;  // Stop wherever this says.
};

// The whole console. The same cart, settings and input give the same pixels and samples on every host.
class Console {
public:
    // A copy of the console at one moment. The Lua heap in it holds addresses, so it can be restored only
    // into the console that it came from.
    struct Snapshot {
        ConsoleState state;
        Script::Snapshot heap;
    };

    // `builtins` and `storage` must outlive it. The cart starts in the first step.
    Console(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
            const Settings& settings = {});
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    // Runs 1/60 s of console time.
    void step(const Input& input = {});

    // Starts a cart in the next step, as if from the power switch, but with the saves made so far.
    void reset(std::shared_ptr<const Cart> cart);
    void set_cpu(int multiplier) { state_.settings.cpu = multiplier; }

    // Saves time for a host that plays no sound: from now on, no samples are made, unless the cart starts to
    // record its sound. The cart cannot tell.
    void disable_sound() { has_sound_ = false; }

    // The output of the last step.
    const Picture& picture();
    std::span<const int16_t> samples() const { return samples_; }
    const std::vector<Event>& events() const { return state_.events; }

    int64_t frame() const { return state_.frame; }  // The number of frames that have been run.
    Status status() const { return state_.running.status; }
    const std::optional<Failure>& failure() const { return state_.running.failure; }
    const ConsoleState& state() const { return state_; }

    // Whether _update or _draw has gone 30 seconds without returning or flipping.
    bool is_stuck() const;
    static constexpr const char* stuck_message = "stuck: 30 seconds went by without a return or a flip";
    // A failure with this message, whose place and traceback are where the cart is now.
    Failure where_it_runs(std::string message) const;

    void save(Snapshot& snapshot);
    void restore(const Snapshot& snapshot);

    // For runtime/replay/state_file.hpp. `state` must have been checked. If `load` throws BadData, the
    // console is as it was.
    void save_heap(ByteWriter& out);
    void load(const ConsoleState& state, std::string_view heap);
    // The path of one of the game's files, from the folder of its first cart.
    std::string path_in_game(const std::string& path) const;
    // A failure whose message names the game's files so. Then a picture or a state of it does not depend on
    // where the game lies, nor give that away.
    Failure with_paths_in_game(Failure failure) const;

    // The rest is for tools that look inside a cart.

    // Measures the code coverage of each cart that starts from now on. `coverage` must outlive the console.
    void cover(CartCoverage& coverage) { state_.coverage = &coverage; }

    // Measures where the cycles of each cart that starts from now on go. `profiler` must outlive the console.
    void profile(Profiler& profiler) { profiler_ = &profiler; }

    // Swaps in an edited version of the running cart, which must have the same code, without restarting.
    // Changes that the cart has made to its memory and maps are kept, except where the edit changed the same
    // place.
    void replace_assets(std::shared_ptr<const Cart> cart);

    // For runtime/reload, which has given the heap other code. `state` names the carts that the code is from.
    void replace_state(const ConsoleState& state);
    Coverage* coverage_of(const std::shared_ptr<const Cart>& code) const { return state_.coverage_of(code); }

    // A step that may stop in the middle of its frame. Returns whether the frame is finished. If it is not,
    // either `resume` or another step goes on with the same frame; a step also takes more input. The cart
    // cannot tell that it was stopped, and a snapshot may be taken meanwhile.
    bool step_until(const Input& input, StopPoint stop);
    bool resume(StopPoint stop = {});
    // How many instructions the last step_until or resume ran. It is counted only if StopPoint::instructions
    // was set.
    int64_t instructions_run() const { return instructions_run_; }
    int64_t cycles_run() const { return cycles_run_; }  // By the same call. These are always counted.

    // Calls one of the cart's functions between frames. Its cycles are not counted, and a flip does not wait
    // for the next frame. Afterwards, events() holds the events of this call.
    std::variant<std::vector<Value>, Failure> call(Value function, std::span<const Value> arguments);
    // The same in two parts, so that a probe can stop it. The second gives nothing if the probe has done so.
    using CallOutcome = std::variant<std::vector<Value>, Failure>;
    struct CallProgress {
        Script::Task task = Script::Task::side;
        int frames = 0;
        std::optional<int> budget_left{};  // At a stop.
    };
    CallProgress begin_call(Value function, std::span<const Value> arguments,
                            Script::Task task = Script::Task::side);
    std::optional<CallOutcome> continue_call(CallProgress& progress, StepProbe* probe = nullptr);
    // The cycles that the last call took, scaled to a console of the usual speed.
    int64_t cycles_of_call() const { return cycles_of_call_; }

    // The cart's calls that are under way, or that were when it failed, innermost first.
    std::vector<LiveCall> calls() const;
    // The screen as the cart has drawn it so far, which it may not have shown yet.
    Picture unfinished_picture() const;

    // The cart's Lua state. It is empty until the first step, and starts afresh with each cart.
    Script& script() { return script_; }
    Memory& memory() { return state_.machine.memory; }

private:
    // console.cpp
    void take_input(const Input& input);
    void launch();
    HeapContext heap_context(const ConsoleState& state) const;
    void run_menu();
    void finish(Status status);
    void fail(Failure failure);
    bool go_on(StopPoint stop);
    void end_frame();
    void make_sound();

    // frame_loop.cpp
    void begin_period(Loop::Phase phase);
    bool run_period(StopPoint& stop);
    bool run_task(StopPoint& stop);
    bool obey_request();
    bool advance();
    void begin_update();
    void flip();
    Script::Task task() const;
    Failure failure_in(Script::Task failed, Fault fault) const;
    std::vector<LiveCall> calls_in(Script::Task running) const;

    const Builtins& builtins_;
    ConsoleContext state_;
    Script script_;
    Profiler* profiler_ = nullptr;
    std::vector<int16_t> samples_;
    int64_t instructions_run_ = 0;
    int64_t cycles_run_ = 0;
    int64_t cycles_of_call_ = 0;
    Picture picture_{};
    bool is_picture_stale_ = true;
    bool has_sound_ = true;
};

}  // namespace mote
