#pragma once

#include <cstdint>
#include <set>

#include "runtime/script/step_observer.hpp"
#include "runtime/vm/step.h"

namespace mote::fuzz {

// Makes the interpreter run each step the plain way, by changing the step's handler just before it runs.
class PlainWay : public StepObserver {
public:
    enum class Iterators { fast, plain };  // How a `for` loop calls an iterator that is a builtin.

    // Each handler that is replaced goes into `replaced`.
    PlainWay(Iterators iterators, std::set<int>& replaced) : iterators_(iterators), replaced_(replaced) {}

    void before_step(lua_State* thread) override;
    void end_run(lua_State* /*thread*/) override { restore(); }

private:
    int plain_handler(lua_State* thread, int handler) const;
    void restore();

    Iterators iterators_;
    std::set<int>& replaced_;
    mote_Step* changed_ = nullptr;
    uint8_t its_handler_ = 0;
};

}  // namespace mote::fuzz
