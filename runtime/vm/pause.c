// Pausing. The host can ask for a run to stop after a number of steps, and going on from there must be
// just as if it had never stopped.
//
// A pause leaves the interpreter as a suspension does, by a yield that drops the C stack. But a suspension
// leaves small traces: when a call that was under way returns, Lua finishes the calling instruction in its
// own way, which differs in cycles and in when garbage is collected, and it forgets how deep the C stack
// was. So a pause remembers that depth, and mote_continue does the work of each C frame that was dropped.
#define LUA_CORE

#include "ldo.h"
#include "lvm.h"
#include "runtime/vm/vm.h"

// Lua calls this to run a function. Only a run that has to do with a pause takes the slower interpreter.
void luaV_execute(lua_State* L) {
    if (G(L)->shared.stepping == 0) {
        mote_execute(L);
    } else {
        mote_execute_counting(L);
    }
}

// Pauses before the step at `savedpc`, where mote_can_suspend holds. It does not return.
void mote_pause(lua_State* L) {
    CallInfo* ci = L->ci;
    // The host may collect garbage during the pause, so every register must be below the top.
    if (!mote_takes_open_list(mote_next_instruction(ci))) L->top = ci->top;
    L->pausedcalls = L->nCcalls;
    L->pausedbank = G(L)->shared.banked_cycles;
    L->suspended = MOTE_PAUSED;
    L->status = LUA_YIELD;
    ci->extra = savestack(L, ci->func);
    luaD_throw(L, LUA_YIELD);
}

// Passes a coroutine's pause on to the thread that resumed it, from the C function that did so.
int mote_pause_then(lua_State* L, lua_CFunction continuation) {
    L->pausedcalls = L->nCcalls;
    L->suspended = MOTE_PAUSED;
    return lua_yieldk(L, 0, 0, continuation);
}

// Whether the running function is in C, and has not been suspended since it was called.
static int is_unbroken_c_call(const CallInfo* ci) {
    return !isLua(ci) && !(ci->callstatus & CIST_YIELDED);
}

static int is_making_a_call(const CallInfo* ci) {
    const OpCode op = GET_OPCODE(mote_last_instruction(ci));
    return op == OP_CALL || op == OP_TAILCALL;
}

static void continue_innermost_call(lua_State* L) {
    if (isLua(L->ci)) {
        mote_Shared* shared = &G(L)->shared;
        shared->banked_cycles = L->pausedbank;
        shared->cycles -= L->pausedbank;
        shared->stepping |= MOTE_AFTER_PAUSE;
        luaV_execute(L);
    } else {
        const int count = L->ci->u.c.k(L);
        luaD_poscall(L, L->top - count);
    }
}

// Goes on from a pause, until every call has returned that was on the C stack then. Any calls below those
// had been suspended earlier, and lua_resume finishes them as usual.
void mote_continue(lua_State* L) {
    const int outermost = L->nCcalls;
    L->nCcalls = L->pausedcalls;
    L->suspended = 0;
    int was_unbroken_c_call = is_unbroken_c_call(L->ci);
    continue_innermost_call(L);

    while (L->ci != &L->base_ci) {
        CallInfo* caller = L->ci;
        if (isLua(caller) && is_making_a_call(caller)) {
            // The interpreter calls a C function directly, so nCcalls does not count that.
            if (!was_unbroken_c_call) return;
            luaV_execute(L);
            continue;
        }
        if (L->nCcalls == outermost) return;
        --L->nCcalls;
        was_unbroken_c_call = is_unbroken_c_call(caller);
        if (!isLua(caller)) {
            mote_finish_c_call(L);
        } else if (caller->callstatus & CIST_YIELDED) {
            caller->callstatus &= ~CIST_YIELDED;  // Lua was already finishing a suspended `..` here.
            return;
        } else {
            mote_finish_plain(L);
            luaV_execute(L);
        }
    }
}
