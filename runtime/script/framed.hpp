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

// These are no builtins, but a saved thread must know them: how `resume` and the two pcalls go on after a
// suspension, and the handler that xpcall gives to Lua, with how that goes on.
int resume_after_suspension(lua_State* thread);
int finish_pcall_later(lua_State* thread);
int call_error_handler(lua_State* thread);
int raise_handled_error(lua_State* thread);

}  // namespace mote::framed
