#pragma once

struct lua_State;

namespace mote {

// Looks at a running script before each of its instructions, and may pause it there. See Script::resume.
class StepProbe {
public:
    virtual ~StepProbe() = default;

    // The thread may be a coroutine of the cart's. Return true only if `can_pause`. After a pause, the same
    // instruction is asked about again. It must not change the heap.
    virtual bool should_pause(lua_State* thread, bool can_pause) = 0;
};

}  // namespace mote
