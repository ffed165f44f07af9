// Makes a function whose upvalues are variables that already exist, which no Lua code could do.
#pragma once

#include <span>
#include <string>

#include "runtime/script/value.hpp"

namespace mote {

struct Capture {
    std::string name;
    // The variable is upvalue number `index` of `holder`. If that is nil, it is a new one, with `value` in
    // it.
    Value holder{};
    int index = 0;
    Value value{};
    // For a local: where it is. If some function has it as an upvalue already, that is shared instead.
    lua_State* thread = nullptr;
    const Value* slot = nullptr;
};

// `chunk` has been compiled from "local NAMES return function() ... end". Gives that function, without
// running the chunk. Nothing is collected.
Value inner_function(lua_State* thread, Value chunk, std::span<const Capture> captures);

// Lets the heap grow by so many more bytes, or fewer.
void add_to_memory_limit(lua_State* thread, int bytes);

// The value of a function's upvalue, if it has one of that name.
std::optional<Value> upvalue_named(Value function, std::string_view name);

}  // namespace mote
