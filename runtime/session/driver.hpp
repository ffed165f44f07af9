// The one way in which hosts and tools move a console through time.
//
//   input -> Driver::step -> Console -> picture and samples
//                               |
//                             events -> EffectQueue -> once final: the SaveWriter, and the host
//
// A host gives it input, shows the console's picture, and carries out the effects that each step returns. The
// driver sees to it that an effect happens once, however often its frame is run, and that the saves follow
// the play when it goes back in time.
#pragma once

#include <memory>

#include "runtime/replay/recorded_storage.hpp"
#include "runtime/replay/timeline.hpp"
#include "runtime/session/effect_queue.hpp"
#include "runtime/session/save_writer.hpp"

namespace mote {

struct DriverOptions {
    Settings settings;
    Timeline::Keeps keeps = Timeline::Keeps::nothing;
    EffectQueue::Repeats repeats = EffectQueue::Repeats::never;  // Set it if the play can go back.
    SaveStore* saves = nullptr;                                  // With none, saves last only for the play.
    SaveWriter::OnConflict on_conflict = SaveWriter::OnConflict::keep_this;
    bool has_sound = true;
    CartCoverage* coverage = nullptr;
    Profiler* profiler = nullptr;
};

class Driver {
public:
    using Effects = std::vector<Event>;  // Never saves: the driver has seen to those.

    // `builtins`, `storage` and all that the options point to must outlive it.
    Driver(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
           DriverOptions options = {});

    // Runs 1/60 s, and returns the effects of the frames that have become final.
    Effects step(const Input& input = {});
    // The same for what a person does, of which only what the cart has asked for is passed on.
    Effects step_live(const Input& input) { return step(worth_noting(input, console().memory())); }
    // Steps with those inputs until so many frames have been run. Their effects are thrown away.
    void play(const InputLog& inputs, int64_t length);
    // Call in place of a step while time stands still, so that saves are still written.
    Effects wait();
    // Makes every frame final, and writes the saves.
    Effects finish();

    // These two are Console's, for tools that look inside a cart. Their effects come with the next ones.
    bool step_until(const Input& input, StopPoint stop);
    std::variant<std::vector<Value>, Failure> call(Value function, std::span<const Value> arguments);

    // Goes back or on to a snapshot of this console. It is for a driver that keeps no timeline.
    void restore(const Console::Snapshot& snapshot);
    // From now on, a frame can still be undone for so many more, as run-ahead needs.
    void hold_effects_for(int frames) { effects_.hold_for(frames); }

    // Brings the console to the timeline's present. Returns whether it has jumped since the last call.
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
    // All that starts again with an edited cart.
    struct Run {
        Run(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
            const DriverOptions& options);

        std::optional<NotingStorage> noting;
        Console console;
        Timeline timeline;
        int jumps_seen = 0;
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
};

inline bool has_failure(const Driver::Effects& effects) {
    return std::ranges::count(effects, Event::Kind::failure, &Event::kind) > 0;
}

}  // namespace mote
