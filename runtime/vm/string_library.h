// The link between Mote and Lua's patched string library.
#pragma once

#include "lauxlib.h"

// The library's functions, by name.
extern const luaL_Reg mote_string_functions[];

// The iterator that gmatch gives.
int mote_next_match(lua_State* L);

// Charges for work on that many characters. Such work cannot be suspended, so this raises an error once the
// cart is far past its budget.
void mote_charge_characters(lua_State* L, size_t count);
