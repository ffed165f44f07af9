// Suspension: how a cart stops when its budget is spent, to go on in a later frame.
//
// It is a Lua yield, with the thread's `suspended` set so that coresume can tell it from the cart's own and
// pass it on. A yield drops the C stack, so between frames everything about the cart is in its heap.
#define LUA_CORE

#include "ldo.h"
#include "lgc.h"
#include "runtime/vm/string_library.h"
#include "runtime/vm/vm.h"

// Where it cannot be suspended, a cart may run this far past its budget: four seconds of console time.
enum { OVERDRAFT = 4 << 23 };

static void check_overdraft(lua_State* L) {
    if (--G(L)->shared.cycles > -OVERDRAFT) return;
    if (isLua(L->ci)) L->ci->u.l.savedpc++;  // An error is reported at the step before this one.
    luaG_runerror(L, "ran too long inside a call that cannot be suspended");
}

void mote_charge_characters(lua_State* L, size_t count) {
    G(L)->shared.cycles -= (int32_t)(count / 16);
    check_overdraft(L);
}

// Suspends a Lua function before the step at `savedpc`. It returns only if that is impossible.
void mote_suspend(lua_State* L) {
    if (!mote_can_suspend(L)) {
        check_overdraft(L);
        return;
    }
    L->status = LUA_YIELD;
    L->suspended = MOTE_SUSPENDED;
    L->ci->extra = savestack(L, L->ci->func);
    luaD_throw(L, LUA_YIELD);
}

// Suspends a C function, which goes on in `continuation`. mote_can_suspend must hold.
int mote_suspend_then(lua_State* L, int context, lua_CFunction continuation) {
    L->suspended = MOTE_SUSPENDED;
    return lua_yieldk(L, 0, context, continuation);
}

l_noret mote_raise(lua_State* L, int request, StkId value) {
    L->top = value + 1;
    if (request == MOTE_OUT_OF_MEMORY) luaD_throw(L, LUA_ERRMEM);
    if (request == MOTE_RAISE_HERE) luaG_runerror(L, "%s", svalue(value));
    luaG_errormsg(L);
}

int mote_results_above_arguments(lua_State* L) {
    int argument_count = 0;
    lua_getctx(L, &argument_count);
    return lua_gettop(L) - argument_count;
}

// Runs a quick builtin that Lua has called with a frame: as a metamethod, a coroutine's body or under pcall.
int mote_call_quick(lua_State* L) {
    mote_Shared* shared = &G(L)->shared;
    const int count = lua_gettop(L);
    int outcome = MOTE_AGAIN;
    while (outcome == MOTE_AGAIN) {
        // It works on a copy of the call, since its results replace the function, which the CallInfo needs.
        L->top = L->ci->func + 1 + count;
        luaD_checkstack(L, count + 1);
        for (int n = 0; n <= count; ++n) setobjs2s(L, L->top + n, L->ci->func + n);
        outcome = clCvalue(L->top)->quick(L, shared, L->top + 1, count);
        L->top = L->ci->func + 1 + count;
        if (outcome == MOTE_AGAIN && mote_can_suspend(L)) return mote_suspend_then(L, 0, mote_call_quick);
        if (outcome == MOTE_AGAIN) check_overdraft(L);
    }
    if (outcome == MOTE_REDIRECT) {
        L->top += count + 1;
        lua_callk(L, count, LUA_MULTRET, count, mote_results_above_arguments);
        return lua_gettop(L) - count;
    }
    if (outcome < 0) mote_raise(L, outcome, L->top);

    L->top += outcome;
    luaC_checkGC(L);
    if (shared->cycles > 0) return outcome;
    if (mote_can_suspend(L)) return mote_suspend_then(L, count, mote_results_above_arguments);
    check_overdraft(L);
    return outcome;
}
