// The console that one test plays, with what the cart has printed and sounded so far.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/driver.hpp"
#include "runtime/session/state_carts.hpp"
#include "tools/test_runner/allowance.hpp"
#include "tools/test_runner/test_watcher.hpp"

namespace mote {

// How many bytes are kept of what a cart or a test prints.
constexpr size_t longest_output = 1 << 20;

// A cart that has neither returned nor flipped after this many frames counts as started.
constexpr int longest_start = 30 * frames_per_second;

// A cart under test, from a fresh boot or a state, with saves that live only in memory.
class Playthrough {
public:
    struct Setup {
        std::shared_ptr<const Cart> cart;
        std::string root;
        Settings settings;
        Readings readings;
        std::shared_ptr<const SavedState> state;  // Null for a fresh boot.
        bool traps_overflow = false;
    };

    // How far a playthrough has got. Another can go on from it, as if it had played that far itself.
    struct Moment {
        Setup setup;
        std::shared_ptr<const SavedState> state;
        Recording recording;
        bool has_stepped = false;
    };

    // These throw StateError. A moment must outlive the playthrough.
    Playthrough(const Setup& setup, Allowance& allowance, CartCoverage* coverage);
    Playthrough(const Moment& from, Allowance& allowance, CartCoverage* coverage);
    Moment moment();
    std::string save_state() { return driver_.save_state(); }

    // If the cart fails or is stuck, these keep its failure, and throw a ScriptError with this message.
    static constexpr const char* failed = "the cart failed";
    void step(const Input& input);
    std::vector<Value> call(Value function, std::span<const Value> arguments);
    void check_health();
    const std::optional<Failure>& failure() const { return failure_; }

    // The console. If the cart has not run yet, first runs its top-level code and _init.
    Console& started();

    Console& console() { return driver_.console(); }
    Allowance& allowance() { return allowance_; }
    Setup setup_with_saves() const;  // For a fresh boot.
    Recording recording() const;

    // Whether the input alone, played from the setup, leads to the same memory and screen.
    bool is_repeatable();
    const std::string& output() const { return output_; }

    // The samples since the last call. A sound too long for a golden is cut, but is still too long.
    std::vector<int16_t> take_sound();

    TestWatcher* watcher = nullptr;

private:
    void go_on_from(std::shared_ptr<const SavedState> state);
    [[noreturn]] void fail(const Failure& failure);
    void note_output(const Driver::Effects& effects);
    void note_frame();

    Setup setup_;
    Allowance& allowance_;
    DiskCarts carts_;
    StateCarts carried_{carts_, setup_.root};
    RecordedReadings readings_;
    ComposedStorage files_{carried_, readings_, readings_};
    Driver driver_;
    const Recording* earlier_ = nullptr;  // The play up to the moment that this one went on from.
    int first_launch_ = 1;                // There is no Lua heap until the cart has started this many times.
    bool has_stepped_ = false;
    std::optional<Failure> failure_;
    std::string output_;
    std::vector<int16_t> sound_;
};

}  // namespace mote
