// The one way in which hosts and tools move a console through time.
//
//   input -> Driver::step -> Console -> picture and samples
//                               |
//                             events -> EffectQueue -> once final: the SaveWriter, and the host
//
// A host gives the driver input, shows the console's picture, and carries out the effects that each step
// returns. An effect is an event that the host must act on, such as a line to print. It is handed over when
// its frame is final, which means that run-ahead can no longer undo it; for most hosts that is at once. The
// driver makes sure that an effect happens once, however often its frame is run, and that the saves go back
// with the play when it is rewound.
#pragma once

#include <functional>
#include <memory>

#include "runtime/replay/recorded_storage.hpp"
#include "runtime/replay/state_file.hpp"
#include "runtime/replay/timeline.hpp"
#include "runtime/session/effect_queue.hpp"
#include "runtime/session/save_writer.hpp"

namespace mote {

struct DriverOptions {
    Settings settings;
    Timeline::Keeps keeps = Timeline::Keeps::nothing;
    EffectQueue::Repeats repeats = EffectQueue::Repeats::never;  // Change it if the play can go back in time.
    SaveStore* saves = nullptr;                                  // If null, saves are never written.
    SaveWriter::OnConflict on_conflict = SaveWriter::OnConflict::keep_this;
    bool has_sound = true;
    CartCoverage* coverage = nullptr;
    Profiler* profiler = nullptr;
    // The real time, for a play that goes on from a state. Without it, the cart's clock goes on from the
    // state's, so that the run can be repeated.
    std::function<ClockTime()> real_time{};
    bool traps_overflow = false;
};

class Driver {
public:
    using Effects = std::vector<Event>;  // These never include saves, which the driver writes itself.

    // `builtins`, `storage` and all that the options point to must outlive it.
    Driver(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
           DriverOptions options = {});

    // Runs 1/60 s, and returns the effects of the frames that have become final.
    Effects step(const Input& input = {});
    // A step with live input. The mouse and keyboard are passed on only if the cart has turned them on. The
    // first one after a state from elsewhere also sets the cart's clock, as an input that a recording holds.
    Effects step_live(const Input& input);
    // Steps with `inputs` until frame `length` is reached. The effects of those frames are thrown away.
    void play(const InputLog& inputs, int64_t length);
    // Call instead of `step` while the game is paused or rewinding, so that saves are still written.
    Effects wait();
    // Makes every frame final, and writes the saves.
    Effects finish();

    // Console::step_until and Console::call, for tools that look inside a cart. Their effects are returned by
    // the next step, wait or finish.
    bool step_until(const Input& input, StopPoint stop);
    std::variant<std::vector<Value>, Failure> call(Value function, std::span<const Value> arguments);

    // Restores an earlier or later snapshot of this console. Use it only with Timeline::Keeps::nothing.
    void restore(const Console::Snapshot& snapshot);
    // Where a state is from. One that this run saved takes the saves back with it, as a rewind does. Any
    // other leaves the stored saves as they are, since they may be newer than it.
    enum class StateOrigin { this_run, elsewhere };

    // Goes on from a state, with no past to rewind into. If it throws StateError, nothing has changed.
    void load_state(std::shared_ptr<const SavedState> state, StateOrigin origin = StateOrigin::elsewhere);
    // Call between frames, when the console has been changed other than by a step. No input leads to the
    // present any more, so the history and the recording start here, from a state. Throws StateError.
    void start_new_history();
    // The plain form of the present.
    std::string save_state();
    // The state that the play last started from, or null if it started with the cart.
    const std::shared_ptr<const SavedState>& start_state() const { return run_->start_state; }

    // From now on, a frame becomes final only after this many more, so that run-ahead can undo it.
    void hold_effects_for(int frames) { effects_.hold_for(frames); }

    // Brings the console to the timeline's present. Returns whether a rewind or a quick load has moved the
    // present since the last call.
    bool catch_up();

    // Starts again with an edited cart, and plays `length` frames of `inputs` or until the cart fails.
    Effects replay_with(std::shared_ptr<const Cart> cart, const InputLog& inputs, int64_t length);
    // Goes on with an edited cart that has the same code.
    void replace_assets(std::shared_ptr<const Cart> cart);

    // The play from its start to the present. The timeline must keep its inputs.
    Recording recording() const;

    Console& console() { return run_->console; }
    const Console& console() const { return run_->console; }
    Timeline& timeline() { return run_->timeline; }
    const Timeline& timeline() const { return run_->timeline; }
    const std::shared_ptr<const Cart>& first_cart() const { return console().state().game.first_cart; }
    SaveWriter* saves() { return saves_ ? &*saves_ : nullptr; }

private:
    // The parts of the driver that replay_with replaces.
    struct Run {
        Run(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
            const DriverOptions& options);

        std::optional<RecordingStorage> noting;
        Console console;
        Timeline timeline;
        int jumps_seen = 0;
        std::shared_ptr<const SavedState> start_state;
        // The time at which the play went on from `start_state`. It is kept, so that a rewind to that frame
        // repeats the same input.
        std::optional<ClockTime> start_time;
    };

    void queue_events();
    void follow_jump();
    void sort_released();
    Effects take_effects();

    const Builtins& builtins_;
    Storage& storage_;
    DriverOptions options_;
    std::unique_ptr<Run> run_;
    EffectQueue effects_;
    std::optional<SaveWriter> saves_;
    Effects for_host_;
    // A replay with an edited cart is under way, or has failed. The saves stay as the play had left them, or
    // a slip in the code would undo the player's progress.
    bool is_replay_unfinished_ = false;
};

inline bool has_failure(const Driver::Effects& effects) {
    return std::ranges::count(effects, Event::Kind::failure, &Event::kind) > 0;
}

}  // namespace mote
