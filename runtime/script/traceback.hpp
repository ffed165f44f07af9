// Tracebacks: which of the cart's functions a thread is in the middle of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

struct CallInfo;
struct lua_State;

namespace mote {

// Lua puts this name and a line before its messages: "cart:12: attempt to ...".
constexpr std::string_view cart_chunk = "cart";

// A call of one of the cart's own functions.
struct StackFrame {
    int line = 0;      // Where it has got to.
    std::string name;  // As its caller names it, or empty if that is not known.
    int defined = 0;   // The line that the function starts on; 0 for top-level code.

    bool operator==(const StackFrame&) const = default;
};

// The same, with where its variables are. It is good until the script runs again or is restored.
struct LiveCall {
    StackFrame frame;
    lua_State* thread = nullptr;
    CallInfo* call = nullptr;
    int instruction = 0;  // That it is in the middle of, or stands before.
};

constexpr size_t longest_traceback = 200;

// The calls under way, innermost first, including those of a coroutine in which the thread was suspended.
std::vector<LiveCall> calls_of(lua_State* thread);
std::vector<StackFrame> stack_of(lua_State* thread);

// One line of a traceback, such as "cart:12: in function 'jump'".
std::string describe(const StackFrame& frame);

}  // namespace mote
