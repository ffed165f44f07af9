// What the patched string library gives and needs.
#pragma once

#include "lauxlib.h"

extern const luaL_Reg mote_string_functions[];

// For work in C that cannot be suspended. Raises an error once the budget is far overdrawn.
void mote_charge_characters(lua_State* L, size_t count);
