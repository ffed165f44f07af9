// The few builtins that are ordinary Lua C functions, with a call frame, because they switch, unwind or read
// Lua's stacks. Each does the job of Lua's function of that name. A cart can be suspended inside any depth
// of resume, pcall and xpcall.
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

// Runs the function of that name from Lua's string library. A cart cannot be suspended inside it, even in
// a callback of gsub.
int call_string_function(lua_State* thread, std::string_view name);

}  // namespace mote::framed
