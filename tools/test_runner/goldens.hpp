#pragma once

#include <mutex>
#include <set>
#include <span>
#include <string>

#include "runtime/machine/audio.hpp"
#include "tools/test_runner/result.hpp"

namespace mote {

// The longest sound that a golden holds. A longer WAV would be too large to read back.
constexpr size_t longest_golden_sound = 6 * 60 * sample_rate;

// Compares with golden files, or writes them. Those of game.test.lua are in game.goldens/ beside it.
// One is shared by all the tests of a run.
class Goldens {
public:
    explicit Goldens(bool updates) : updates_(updates) {}

    // If the golden does not hold, these fill in result.mismatch, and throw a ScriptError that says how.
    void check_screen(const std::string& name, const Picture& actual, TestResult& result);
    void check_sound(const std::string& name, std::span<const int16_t> actual, TestResult& result);

private:
    struct Check;

    void conclude(const Check& check, TestResult& result);

    bool updates_;
    std::mutex mutex_;
    std::set<std::string> settled_;  // When updating, a second use of a name must agree with the first.
};

}  // namespace mote
