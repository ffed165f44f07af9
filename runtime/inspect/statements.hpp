// Where a debugger may stop: before the first instruction of each line, and at the top of each loop.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/script/traceback.hpp"

namespace mote {

// A call, in terms that are the same each time that the play is repeated.
struct CallDepth {
    uint32_t thread = 0;  // Its serial number.
    int depth = 0;

    bool is_in_coroutine() const;
};

// The functions that take a thread are for a StepProbe, and are about the instruction that it is asked of.
class Statements {
public:
    struct Start {
        int line = 0;  // 0 if the instruction starts no statement of the cart's.
        bool is_first_of_function = false;
    };

    Start at(lua_State* thread);
    CallDepth depth_at(lua_State* thread);
    void follow_jump() { counted_ = nullptr; }  // Call when a snapshot has been restored.

private:
    using FunctionId = std::pair<int, int>;  // The number of its text, and its own in that.

    std::map<FunctionId, std::vector<uint8_t>> known_;
    FunctionId last_id_{-1, -1};
    const std::vector<uint8_t>* last_ = nullptr;

    // The call whose depth was last counted. Counting each from the bottom would be slow in a deep recursion.
    const CallInfo* counted_ = nullptr;
    CallDepth counted_depth_;
    uint32_t collections_ = 0;
};

// The lines of this code that have a statement. None if it does not compile.
std::set<int> statement_lines(std::string_view code, int first_line);

CallDepth depth_of(const LiveCall& call);

// The line of the instruction, or 0 if it is a builtin's.
int line_of(lua_State* thread);

// Notices that a coroutine has died of an error, which coresume would keep quiet.
class CoroutineFailures {
public:
    // Call before each instruction. Gives the message if the last instruction was the one that failed.
    const std::string* follow(lua_State* thread);
    void forget() { last_ = nullptr; }

private:
    lua_State* last_ = nullptr;
    uint32_t collections_ = 0;
    std::string message_;
};

}  // namespace mote
