#include "runtime/session/driver.hpp"

#include <utility>

#include "runtime/base/bytes.hpp"

namespace mote {
namespace {

PlayPosition position_of(const Console& console) {
    return {console.frame(), console.state().input.hash};
}

}  // namespace

Driver::Run::Run(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
                 const DriverOptions& options)
    : noting(options.keeps == Timeline::Keeps::nothing ? std::optional<RecordingStorage>()
                                                       : std::make_optional<RecordingStorage>(storage, cart)),
      console(builtins, noting ? *noting : storage, std::move(cart), options.settings),
      timeline(console, options.keeps) {
    if (!options.has_sound) console.disable_sound();
    if (options.traps_overflow) console.script().trap_overflow();
    if (options.coverage != nullptr) console.cover(*options.coverage);
    if (options.profiler != nullptr) console.profile(*options.profiler);
}

Driver::Driver(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
               DriverOptions options)
    : builtins_(builtins),
      storage_(storage),
      options_(std::move(options)),
      run_(std::make_unique<Run>(builtins, storage, std::move(cart), options_)),
      effects_(options_.repeats) {
    if (options_.saves != nullptr) saves_.emplace(storage, *options_.saves, options_.on_conflict);
}

Driver::Effects Driver::step(const Input& input) {
    // If the player starts a failed cart again from its menu, that becomes the play whose saves are kept.
    if (console().state().game.next) is_replay_unfinished_ = false;
    step_until(input, {});
    return wait();
}

Driver::Effects Driver::step_live(const Input& input) {
    Input visible = visible_input(input, console().memory());
    if (run_->start_time && timeline().frame() == run_->start_state->console.frame)
        visible.moment.clock = run_->start_time;
    return step(visible);
}

void Driver::play(const InputLog& inputs, int64_t length) {
    while (timeline().frame() < length) step(inputs.at(timeline().frame()));
}

Driver::Effects Driver::wait() {
    if (saves_) saves_->pass_frame();
    return take_effects();
}

Driver::Effects Driver::finish() {
    catch_up();
    effects_.make_all_final();
    sort_released();
    if (saves_) saves_->flush();
    return take_effects();
}

bool Driver::step_until(const Input& input, StopPoint stop) {
    catch_up();
    const bool is_finished = timeline().step(input, stop);
    queue_events();
    return is_finished;
}

std::variant<std::vector<Value>, Failure> Driver::call(Value function, std::span<const Value> arguments) {
    auto outcome = console().call(function, arguments);
    queue_events();
    return outcome;
}

void Driver::queue_events() {
    effects_.add(position_of(console()), console().events());
    sort_released();
}

void Driver::sort_released() {
    for (Event& event : effects_.take_released()) {
        if (!event.is_save()) {
            for_host_.push_back(std::move(event));
        } else if (saves_ && !is_replay_unfinished_) {
            saves_->note(event);
        }
    }
}

Driver::Effects Driver::take_effects() {
    if (saves_) {
        for (std::string& message : saves_->take_messages())
            for_host_.push_back({.kind = Event::Kind::notice, .data = std::move(message)});
    }
    return std::exchange(for_host_, {});
}

void Driver::restore(const Console::Snapshot& snapshot) {
    console().restore(snapshot);
    follow_jump();
}

void Driver::load_state(std::shared_ptr<const SavedState> state, StateOrigin origin) {
    catch_up();
    mote::load_state(console(), *state);
    run_->start_state = std::move(state);
    timeline().start_here();
    run_->start_time.reset();
    if (origin == StateOrigin::this_run) return follow_jump();
    if (options_.real_time) run_->start_time = options_.real_time();
    effects_.make_all_final();
    sort_released();
    effects_.start_at(position_of(console()));
    if (saves_) saves_->start_from(console());
    storage_.forget_saves();
}

void Driver::start_new_history() {
    auto state = std::make_shared<SavedState>();
    ByteWriter heap;
    console().save_heap(heap);
    state->bytes = mote::save_state(console());
    state->summary = StateStart::summary(state->bytes);
    state->console = console().state();
    state->heap = heap.bytes();
    run_->start_state = std::move(state);
    run_->start_time.reset();
    // The state holds what has been read so far, and the files may have been edited since.
    if (run_->noting) run_->noting.emplace(storage_, first_cart());
    timeline().start_here();
    effects_.make_all_final();
    sort_released();
    effects_.start_at(position_of(console()));
    if (saves_ && !is_replay_unfinished_) saves_->follow_jump(console());
}

std::string Driver::save_state() {
    catch_up();
    return mote::save_state(console());
}

bool Driver::catch_up() {
    timeline().catch_up();
    if (std::exchange(run_->jumps_seen, timeline().jumps()) == timeline().jumps()) return false;
    follow_jump();
    return true;
}

void Driver::follow_jump() {
    if (effects_.go_to(position_of(console()))) return;
    sort_released();
    if (saves_ && !is_replay_unfinished_) saves_->follow_jump(console());
}

Driver::Effects Driver::replay_with(std::shared_ptr<const Cart> cart, const InputLog& inputs,
                                    int64_t length) {
    run_ = std::make_unique<Run>(builtins_, storage_, std::move(cart), options_);
    effects_.go_to(position_of(console()));
    is_replay_unfinished_ = true;
    while (console().frame() < length && !console().failure()) step_until(inputs.at(console().frame()), {});
    is_replay_unfinished_ = console().failure().has_value();
    if (saves_ && !is_replay_unfinished_) saves_->follow_jump(console());
    return take_effects();
}

void Driver::replace_assets(std::shared_ptr<const Cart> cart) {
    catch_up();
    console().replace_assets(std::move(cart));
    timeline().forget_snapshots();
}

Recording Driver::recording() const {
    const RecordingStorage& noted = run_->noting.value();
    return {
        Recording::Header{hash_of(*first_cart()), options_.settings, noted.readings(), run_->timeline.frame(),
                          noted.files(), run_->start_state ? run_->start_state->bytes : ""},
        run_->timeline.inputs()};
}

}  // namespace mote
