#include "tools/test_runner/playthrough.hpp"

#include <algorithm>
#include <utility>

#include "api/api.hpp"
#include "runtime/base/bytes.hpp"
#include "runtime/platform/signals.hpp"
#include "tools/test_runner/goldens.hpp"

namespace mote {
namespace {

constexpr ptrdiff_t longest_sound = longest_golden_sound + 1;

}  // namespace

Playthrough::Playthrough(const Setup& setup, Allowance& allowance, CartCoverage* coverage)
    : setup_(setup),
      allowance_(allowance),
      carts_(setup.cart->path, setup.root),
      readings_(setup.readings),
      driver_(builtins(), files_, setup.cart,
              {.settings = setup.settings,
               .keeps = Timeline::Keeps::inputs,
               .coverage = coverage,
               .traps_overflow = setup.traps_overflow}) {
    if (!setup.state) return;
    carried_.carry(*setup.state);
    go_on_from(setup.state);
}

Playthrough::Playthrough(const Moment& from, Allowance& allowance, CartCoverage* coverage)
    : Playthrough(from.setup, allowance, coverage) {
    go_on_from(from.state);
    earlier_ = &from.recording;
    has_stepped_ = from.has_stepped;
}

void Playthrough::go_on_from(std::shared_ptr<const SavedState> state) {
    const GameState& saved = state->console.game;
    first_launch_ = saved.launches + (saved.next ? 1 : 0);
    driver_.load_state(std::move(state));
}

// It stays in this process, so the carts are shared and not written out.
Playthrough::Moment Playthrough::moment() {
    ByteWriter heap;
    console().save_heap(heap);
    const auto state = std::make_shared<SavedState>();
    state->console = console().state();
    state->heap = heap.bytes();
    return {setup_, state, recording(), has_stepped_};
}

Recording Playthrough::recording() const {
    Recording later = driver_.recording();
    if (earlier_ == nullptr) return later;
    Recording whole = *earlier_;
    // A log starts with nothing held, so the later one does not say that the earlier one's buttons were let
    // go.
    if (later.length() > whole.length()) whole.inputs.note(whole.length(), {});
    for (const auto& [frame, input] : later.inputs.changes()) whole.inputs.note(frame, input);
    Recording::Header& header = whole.header.value();
    header.frames = later.header.value().frames;
    header.readings = setup_.readings;
    header.files.carts.merge(later.header.value().files.carts);
    header.files.modules.merge(later.header.value().files.modules);
    return whole;
}

void Playthrough::step(const Input& input) {
    if (is_asked_to_quit()) throw ScriptError("interrupted");
    if (watcher != nullptr) watcher->before_frame(console(), input, false);
    note_output(driver_.step(input));
    has_stepped_ = true;
    note_frame();
}

Console& Playthrough::started() {
    if (console().state().game.launches >= first_launch_) return console();
    const int64_t last_frame = console().frame() + longest_start;
    // A cart with a main loop of its own never returns, so it counts as started at its first flip.
    for (bool is_ready = false; !is_ready;) {
        allowance_.spend(cycles_per_frame);
        if (watcher != nullptr) watcher->before_frame(console(), {}, true);
        const bool is_frame_over = driver_.step_until({}, {.after_init = true});
        note_output(driver_.wait());
        if (is_frame_over) note_frame();
        is_ready = !is_frame_over || console().state().loop.has_flipped ||
                   console().status() != Status::running || console().frame() == last_frame;
    }
    return console();
}

std::vector<Value> Playthrough::call(Value function, std::span<const Value> arguments) {
    allowance_.spend(price::call);
    if (watcher != nullptr && console().state().menu.calling_slot == 0)
        watcher->before_call(console(), function, arguments);
    auto outcome = driver_.call(function, arguments);
    note_output(driver_.wait());
    allowance_.spend(console().cycles_of_call());
    if (auto* failure = std::get_if<Failure>(&outcome)) fail(*failure);
    return std::get<std::vector<Value>>(std::move(outcome));
}

void Playthrough::note_output(const Driver::Effects& effects) {
    for (const Event& event : effects) {
        if (event.kind == Event::Kind::output && output_.size() < longest_output) output_ += event.data;
    }
}

void Playthrough::note_frame() {
    if (std::ssize(sound_) > longest_sound * 5 / 4)
        sound_.erase(sound_.begin(), sound_.end() - longest_sound);
    sound_.insert(sound_.end(), console().samples().begin(), console().samples().end());
    check_health();
}

void Playthrough::fail(const Failure& failure) {
    failure_ = failure;
    throw ScriptError(failed);
}

void Playthrough::check_health() {
    if (console().failure()) fail(*console().failure());
    if (console().is_stuck()) fail(console().where_it_runs(Console::stuck_message));
}

Playthrough::Setup Playthrough::setup_with_saves() const {
    Setup setup = setup_;
    setup.state.reset();
    for (const auto& [name, open] : driver_.console().state().saves.open) {
        if (!open.save->is_empty()) setup.readings.saves[name] = to_text(open.id, *open.save);
    }
    return setup;
}

bool Playthrough::is_repeatable() {
    if (!has_stepped_) return true;
    const int64_t first_frame = setup_.state ? setup_.state->console.frame : 0;
    allowance_.spend(price::boot + price::frame_repeated * (console().frame() - first_frame));
    Driver again(builtins(), files_, setup_.cart, {.settings = setup_.settings});
    if (setup_.state) again.load_state(setup_.state);
    again.play(recording().inputs, console().frame());
    return again.console().memory().bytes == console().memory().bytes &&
           again.console().picture() == console().picture();
}

std::vector<int16_t> Playthrough::take_sound() {
    if (std::ssize(sound_) > longest_sound) sound_.erase(sound_.begin(), sound_.end() - longest_sound);
    return std::exchange(sound_, {});
}

}  // namespace mote
