// Goldens are the saved pictures and sounds that expect_screen and expect_sound compare with.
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

    // If the golden differs or is missing, these fill in result.mismatch, and throw a ScriptError that says
    // how.
    void check_screen(const std::string& name, const Picture& actual, TestResult& result);
    void check_sound(const std::string& name, std::span<const int16_t> actual, TestResult& result);

private:
    struct Check;

    void conclude(const Check& check, TestResult& result);

    bool updates_;
    std::mutex mutex_;
    std::set<std::string>
        settled_;  // The goldens used so far. Under --update, a second use must agree with the first.
};

}  // namespace mote
