#pragma once

struct lua_State;

namespace mote {

// Sees every instruction that a Script runs, just before it runs. See Script::observe.
class StepObserver {
public:
    virtual ~StepObserver() = default;

    // Called at the start and at the end of Script::resume, with the task's own thread.
    virtual void begin_run(lua_State* /*thread*/) {}
    virtual void end_run(lua_State* /*thread*/) {}

    // The thread is the one that takes the step, which may be a coroutine of the cart's.
    virtual void before_step(lua_State* thread) = 0;
};

}  // namespace mote
