#pragma once

#include <functional>
#include <optional>
#include <unordered_set>

#include "runtime/session/driver.hpp"
#include "tools/monkey/move.hpp"

namespace mote::monkey {

// What is to be played. `builtins` and `storage` must outlive all that is given it.
struct Subject {
    const Builtins& builtins;
    Storage& storage;
    std::shared_ptr<const Cart> cart;
    Settings settings;
};

// How much play a job may take. It ends when either part says so.
struct Allowance {
    std::optional<int64_t> frames;
    std::function<bool()> is_time_up;
};

// A console that plays moves within an allowance.
class MoveRunner {
public:
    MoveRunner(const Subject& subject, Allowance allowance);

    // Gives how many frames it ran, which is fewer if the cart is over or stuck, or the allowance is spent.
    int play(const Move& move);

    // Goes on until a callback that has run out of cycles is done, or has been late for `patience` frames.
    int settle(const Move::Hands& hands, int patience = INT32_MAX);

    bool is_late(int frames = 1) const;
    bool is_over() const { return console_.status() != Status::running || console_.is_stuck(); }
    bool is_spent() const;
    int64_t frames_run() const { return frames_run_; }

    // Every cart and module that has started, in the order that they first did.
    const std::vector<std::shared_ptr<const Cart>>& carts() const { return carts_; }

    void restore(const Console::Snapshot& snapshot) { driver_.restore(snapshot); }
    Console& console() { return console_; }

private:
    void step(const Input& input);

    Driver driver_;
    Console& console_ = driver_.console();
    Allowance allowance_;
    int64_t frames_run_ = 0;
    std::vector<std::shared_ptr<const Cart>> carts_;
    std::unordered_set<const Cart*> known_;
};

}  // namespace mote::monkey
