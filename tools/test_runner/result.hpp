// The outcome of one test, from which all the reports are made.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/console/failure.hpp"
#include "runtime/inspect/line_coverage.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// A screen or sound that differs from its golden. For a sound, the pictures are of its waveform.
struct Mismatch {
    std::optional<Picture> expected;  // If the golden is missing, this and the difference are empty.
    Picture actual{};
    std::optional<Picture> difference;
};

struct TestResult {
    std::string file;
    std::string name;
    std::optional<Failure> warning;  // That an earlier test in the file has the same name.
    std::optional<Failure> failure;
    std::optional<Failure> cart_failure;  // The cart's own error, if that is why the test failed.
    // Pictures are large, and most of a suite's thousands of results have none.
    std::shared_ptr<const Mismatch> mismatch;
    std::shared_ptr<const Picture> last_screen;  // Of a test that failed.
    std::string output;
    std::vector<std::string> goldens_written;
    double seconds = 0;

    // Why it failed, in full.
    std::string explanation() const {
        return (failure ? report(*failure) : "") + (cart_failure ? report(*cart_failure) : "");
    }
};

struct TestedCart {
    std::shared_ptr<const Cart> cart;
    std::string root;
};

}  // namespace mote
