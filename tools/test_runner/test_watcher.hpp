#pragma once

#include <span>

#include "runtime/console/console.hpp"

namespace mote {

// Told of all that a test is about to do, as a debugger must be. It may do what it likes with a console, as
// long as it puts it back.
class TestWatcher {
public:
    // The first of `calls` is the line of the test's own code. The console is null until the test has one.
    virtual void before_line(Console* console, const std::vector<Failure::Call>& calls) = 0;
    virtual void before_frame(Console& console, const Input& input, bool stops_after_init) = 0;
    virtual void before_call(Console& console, Value function, std::span<const Value> arguments) = 0;
    // The test's own code has failed. If that is because the cart did, this is not called.
    virtual void after_failure(Console* console, const Failure& failure) = 0;
    virtual void before_console_ends() = 0;

protected:
    ~TestWatcher() = default;
};

}  // namespace mote
