#include "tools/monkey/move_runner.hpp"

#include <utility>

namespace mote::monkey {

Rig::Rig(const Subject& subject, Allowance allowance)
    : console_(subject.builtins, subject.storage, subject.cart, subject.settings),
      allowance_(std::move(allowance)) {
    console_.go_unheard();
}

int Rig::play(const Move& move) {
    Input input = input_of(move.hands);
    int frames = 0;
    for (; frames < move.frames && !is_over() && !is_spent(); ++frames) {
        step(input);
        input.moment = {};
    }
    return frames;
}

int Rig::settle(const Move::Hands& hands, int patience) {
    int frames = 0;
    while (is_late() && !is_late(patience) && play({hands}) > 0) ++frames;
    return frames;
}

bool Rig::is_late(int frames) const {
    const System& system = console_.system();
    const bool is_in_callback =
        system.loop.stage == Loop::Stage::update || system.loop.stage == Loop::Stage::draw;
    return system.status == Status::running && is_in_callback && !system.menu.is_open &&
           system.loop.frames_since_flip >= frames;
}

bool Rig::is_spent() const {
    return (allowance_.frames && frames_run_ >= *allowance_.frames) ||
           (allowance_.is_time_up && allowance_.is_time_up());
}

void Rig::step(const Input& input) {
    console_.step(input);
    ++frames_run_;
    const auto note = [&](const std::shared_ptr<const Cart>& code) {
        if (known_.insert(code.get()).second) carts_.push_back(code);
    };
    note(console_.system().cart);
    for (const auto& module : console_.system().modules) note(module);
}

}  // namespace mote::monkey
