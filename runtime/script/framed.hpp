// The builtins that need a Lua call frame, mostly to switch or unwind stacks. The machine can be suspended
// through any depth of them.
#pragma once

#include <string_view>

struct lua_State;

namespace mote::framed {

int resume(lua_State* thread);
int yield(lua_State* thread);
int status(lua_State* thread);
int running(lua_State* thread);
int traceback(lua_State* thread);
int pcall(lua_State* thread);
int xpcall(lua_State* thread);
int error(lua_State* thread);

// Runs the function of that name from Lua's string library. One that it calls back cannot be suspended.
int call_string_function(lua_State* thread, std::string_view name);

}  // namespace mote::framed
