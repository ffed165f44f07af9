// Plays the monkey's moves on a console, within a limit of frames or time.
#pragma once

#include <functional>
#include <optional>
#include <unordered_set>

#include "runtime/session/driver.hpp"
#include "tools/monkey/move.hpp"

namespace mote::monkey {

// The cart to play, and how to start it. `builtins` and `storage` must outlive whatever uses this.
struct Subject {
    const Builtins& builtins;
    Storage& storage;
    std::shared_ptr<const Cart> cart;
    Settings settings;
    std::shared_ptr<const SavedState> state{};  // If set, every play goes on from it, with its own settings.
    bool traps_overflow = false;

    int64_t first_frame() const { return state ? state->console.frame : 0; }
    // A driver that is ready to play it. Throws StateError.
    std::unique_ptr<Driver> start(DriverOptions options) const;
};

// How much play a job may take. The job ends at whichever limit comes first.
struct Budget {
    std::optional<int64_t> frames;
    std::function<bool()> is_time_up;
};

class MoveRunner {
public:
    MoveRunner(const Subject& subject, Budget budget, CartCoverage* coverage = nullptr);

    // Gives how many frames it ran, which is fewer if the cart is over or stuck, or the budget is spent.
    int play(const Move& move);

    // Runs on until a slow _update or _draw has finished, or has been late for `patience` frames.
    int settle(const Move::Hands& hands, int patience = INT32_MAX);

    bool is_late(int frames = 1) const;
    bool is_over() const { return console_.status() != Status::running || console_.is_stuck(); }
    bool is_spent() const;
    int64_t frames_run() const { return frames_run_; }

    // Every cart and module that has started, in the order that they first did.
    const std::vector<std::shared_ptr<const Cart>>& carts() const { return carts_; }

    void restore(const Console::Snapshot& snapshot) { driver_->restore(snapshot); }
    Console& console() { return console_; }

private:
    void step(const Input& input);

    std::unique_ptr<Driver> driver_;
    Console& console_ = driver_->console();
    Budget budget_;
    int64_t frames_run_ = 0;
    std::vector<std::shared_ptr<const Cart>> carts_;
    std::unordered_set<const Cart*> known_;
};

}  // namespace mote::monkey
