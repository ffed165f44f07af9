#include "tools/test_runner/playthrough.hpp"

#include <algorithm>
#include <utility>

#include "api/api.hpp"
#include "runtime/platform/signals.hpp"
#include "tools/test_runner/goldens.hpp"

namespace mote {
namespace {

constexpr ptrdiff_t longest_sound = longest_golden_sound + 1;
constexpr int longest_start = 30 * frames_per_second;

}  // namespace

Playthrough::Playthrough(const Setup& setup, CartCoverage* coverage)
    : setup_(setup),
      carts_(setup.cart->path, setup.root),
      readings_(setup.readings),
      noting_(files_, setup.cart),
      console_(builtins(), noting_, setup.cart, setup.settings) {
    if (coverage != nullptr) console_.cover(*coverage);
}

void Playthrough::step(const Input& input) {
    if (is_asked_to_quit()) throw ScriptError("interrupted");
    inputs_.note(console_.frame(), input);
    console_.step(input);
    has_stepped_ = true;
    note_frame();
}

Console& Playthrough::started() {
    if (console_.system().launches > 0) return console_;
    // A cart with a loop of its own is as ready as it will be once it flips.
    while (!console_.step_until_ready()) {
        note_frame();
        const bool has_flipped = console_.system().loop.has_flipped;
        if (has_flipped || console_.status() != Status::running || console_.frame() == longest_start)
            return console_;
    }
    note_events();
    return console_;
}

std::vector<Value> Playthrough::call(Value function, std::span<const Value> arguments) {
    auto outcome = console_.call(function, arguments);
    note_events();
    if (auto* failure = std::get_if<Failure>(&outcome)) fail(*failure);
    return std::get<std::vector<Value>>(std::move(outcome));
}

void Playthrough::note_events() {
    for (const Event& event : console_.events()) {
        if (event.kind == Event::Kind::output && output_.size() < longest_output) output_ += event.data;
    }
}

void Playthrough::note_frame() {
    note_events();
    if (std::ssize(sound_) > longest_sound * 5 / 4)
        sound_.erase(sound_.begin(), sound_.end() - longest_sound);
    sound_.insert(sound_.end(), console_.samples().begin(), console_.samples().end());
    check_health();
}

void Playthrough::fail(const Failure& failure) {
    failure_ = failure;
    throw ScriptError(failed);
}

void Playthrough::check_health() {
    if (console_.failure()) fail(*console_.failure());
    if (console_.is_stuck()) fail(console_.where_it_runs(Console::stuck_message));
}

Playthrough::Setup Playthrough::setup_with_saves() const {
    Setup setup = setup_;
    for (const auto& [name, open] : console_.system().saves) {
        if (!open.save->is_empty()) setup.readings.saves[name] = to_text(open.id, *open.save);
    }
    return setup;
}

Recording Playthrough::recording() const {
    return {Recording::Header{hash_of(*setup_.cart), setup_.settings, setup_.readings, console_.frame(),
                              noting_.files()},
            inputs_};
}

bool Playthrough::is_repeatable() {
    if (!has_stepped_) return true;
    const auto again = std::make_unique<Console>(builtins(), files_, setup_.cart, setup_.settings);
    while (again->frame() < console_.frame()) again->step(inputs_.at(again->frame()));
    return again->memory().bytes == console_.memory().bytes && again->picture() == console_.picture();
}

std::vector<int16_t> Playthrough::take_sound() {
    if (std::ssize(sound_) > longest_sound) sound_.erase(sound_.begin(), sound_.end() - longest_sound);
    return std::exchange(sound_, {});
}

}  // namespace mote
