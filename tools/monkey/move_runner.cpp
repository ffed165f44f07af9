#include "tools/monkey/move_runner.hpp"

#include <utility>

namespace mote::monkey {

std::unique_ptr<Driver> Subject::start(DriverOptions options) const {
    options.settings = state ? state->console.settings : settings;
    options.traps_overflow = traps_overflow;
    auto driver = std::make_unique<Driver>(builtins, storage, cart, std::move(options));
    if (state) driver->load_state(state);
    return driver;
}

MoveRunner::MoveRunner(const Subject& subject, Budget budget, CartCoverage* coverage)
    : driver_(subject.start({.has_sound = false, .coverage = coverage})), budget_(std::move(budget)) {}

int MoveRunner::play(const Move& move) {
    Input input = input_of(move.hands);
    int frames = 0;
    for (; frames < move.frames && !is_over() && !is_spent(); ++frames) {
        step(input);
        input.moment = {};
    }
    return frames;
}

int MoveRunner::settle(const Move::Hands& hands, int patience) {
    int frames = 0;
    while (is_late() && !is_late(patience) && play({hands}) > 0) ++frames;
    return frames;
}

bool MoveRunner::is_late(int frames) const {
    const ConsoleState& state = console_.state();
    return state.running.status == Status::running && state.loop.is_in_callback() && !state.menu.is_open &&
           state.loop.frames_since_flip >= frames;
}

bool MoveRunner::is_spent() const {
    return (budget_.frames && frames_run_ >= *budget_.frames) || (budget_.is_time_up && budget_.is_time_up());
}

void MoveRunner::step(const Input& input) {
    driver_->step(input);
    ++frames_run_;
    const auto note = [&](const std::shared_ptr<const Cart>& code) {
        if (known_.insert(code.get()).second) carts_.push_back(code);
    };
    note(console_.state().running.cart);
    for (const auto& module : console_.state().running.modules) note(module);
}

}  // namespace mote::monkey
