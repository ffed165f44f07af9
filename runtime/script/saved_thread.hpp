// The calls that are under way in a thread, as part of a saved heap (saved_heap.hpp).
//
// The interpreter trusts a thread's frames wholly, so the bytes hold as little of them as they can. What
// follows from the code, such as how many results a call wants, is worked out again, and the rest is checked
// against the instruction that each frame stands at.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "runtime/base/bytes.hpp"

struct lua_State;
struct CallInfo;
struct Proto;

namespace mote {

void write_calls(const lua_State& thread, ByteWriter& out);

// Reads the calls of each thread of one heap. Its functions throw BadData.
class CallReader {
public:
    // The thread's stack and open upvalues must be in place. `spend` is told of memory before it is
    // allocated.
    void read(lua_State& thread, ByteReader& in, const std::function<void(size_t)>& spend);

    // Call when all threads have been read.
    void check_resumers() const;

private:
    // A run of instructions, with its end left out.
    struct Scope {
        int start;
        int end;
    };
    using ScopesByRegister = std::vector<std::vector<Scope>>;

    void check_open_upvalues(const lua_State& thread);
    bool will_be_closed(const Proto& function, int slot, int pc);
    static ScopesByRegister scopes_of_captured_locals(const Proto& function);

    std::map<const Proto*, ScopesByRegister> captured_;
    // For each thread that was suspended while it resumed a coroutine, that coroutine.
    std::map<const lua_State*, const lua_State*> resumed_;
};

}  // namespace mote
