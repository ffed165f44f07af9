// Finds where compiled code would certainly fail because a global is nil, and what guards keep from running.
#pragma once

#include <functional>

#include "runtime/inspect/usage.hpp"

namespace mote {

// What is known of a global, or of a library's field such as math.floor, throughout a program.
enum class GlobalState { unknown, never_set, never_true, always_true, builtin };
using GlobalLookup = std::function<GlobalState(const std::string& name)>;

// What one function does when it is called. Code that a guard always skips is left out. All text is P8SCII.
struct FunctionFlow {
    std::string name;            // The variable or field that it is defined as. Empty if it is anonymous.
    std::vector<size_t> inner;   // The functions that it defines, as indexes into the same list.
    std::set<std::string> uses;  // The variables, fields and methods that it reads.

    // The globals to which it may give a true value, and those to which it may give nil or false.
    std::set<std::string> may_turn_on;
    std::set<std::string> may_turn_off;

    // The reads of a never-set global whose nil it goes on to call, index, calculate with, or the like.
    std::vector<Usage::Mention> failures;
    bool is_protected =
        false;  // It is written inside pcall(), xpcall() or coresume(cocreate()), so it may fail.
};

// For a chunk that was just compiled. The first of the list is its top-level code.
std::vector<FunctionFlow> flow_of(Value chunk, const GlobalLookup& lookup);

}  // namespace mote
