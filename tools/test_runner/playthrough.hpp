// The console that one test plays, with what the cart has printed and sounded so far.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/driver.hpp"
#include "tools/test_runner/allowance.hpp"

namespace mote {

// How many bytes are kept of what a cart or a test prints.
constexpr size_t longest_output = 1 << 20;

// A cart that has neither returned nor flipped after this many frames counts as started.
constexpr int longest_start = 30 * frames_per_second;

// A cart under test, from a fresh boot, with saves that live only in memory.
class Playthrough {
public:
    struct Setup {
        std::shared_ptr<const Cart> cart;
        std::string root;
        Settings settings;
        Readings readings;
    };

    Playthrough(const Setup& setup, Allowance& allowance, CartCoverage* coverage);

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
    Setup setup_with_saves() const;
    Recording recording() const { return driver_.recording(); }

    // Whether the input alone, played to a fresh boot, leads to the same memory and screen.
    bool is_repeatable();
    const std::string& output() const { return output_; }

    // The samples since the last call. A sound too long for a golden is cut, but is still too long.
    std::vector<int16_t> take_sound();

private:
    [[noreturn]] void fail(const Failure& failure);
    void note_output(const Driver::Effects& effects);
    void note_frame();

    Setup setup_;
    Allowance& allowance_;
    DiskCarts carts_;
    RecordedReadings readings_;
    ComposedStorage files_{carts_, readings_, readings_};
    Driver driver_;
    bool has_stepped_ = false;
    std::optional<Failure> failure_;
    std::string output_;
    std::vector<int16_t> sound_;
};

}  // namespace mote
