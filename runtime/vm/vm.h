// Mote's virtual machine: Lua 5.2's compiler and objects, with an interpreter and a collector of our own.
//
// The console gives a cart only so many cycles in each frame, and must be able to stop it anywhere and to
// copy it for a rewind. That is why Lua's own interpreter is replaced. It works like this:
//
// 1. When Lua has compiled a function, translate.c decodes each instruction into a step (step.h), which
//    holds its cost in cycles and the number of a handler.
// 2. execute.c runs the steps. A handler covers only the usual case, such as adding two numbers.
// 3. Every other case goes to plain.c, which runs the original instruction in full.
// 4. Each step takes its cost from a budget. When that is spent, suspend.c leaves the interpreter by a yield
//    that the cart cannot see. No C stack is left alive, so the heap is the cart's whole state.
// 5. pause.c stops in a similar way after a given number of steps, for a debugger.
// 6. heap.c counts memory as the 32-bit console does, and decides when collect.c is to collect garbage.
//
// docs/design/vm.md has the whole account. This header declares what those files, Lua's patched files and
// runtime/script call in one another.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "ldebug.h"
#include "lobject.h"
#include "lopcodes.h"
#include "lstate.h"
#include "ltm.h"

#ifndef __cplusplus
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

// These are defined in Lua's patched files.

// Makes a coroutine, without pushing it or starting a collection.
lua_State* mote_new_thread(lua_State* L);
// The name by which the running Lua function is calling another, or NULL.
const char* mote_called_name(lua_State* L);
// Runs the continuation of the current C function, and returns from that function.
void mote_finish_c_call(lua_State* L);

// heap.c and collect.c: sizes and collection.

// The console's sizes, in bytes, of a value, a node of a table's hash part, and a call frame.
enum { MOTE_SLOT_SIZE = 8, MOTE_NODE_SIZE = 20, MOTE_CALL_SIZE = 40 };

// Collects all garbage, and sets when the next collection is due.
void mote_collect(lua_State* L);
// The collection itself. Returns the console's size for what is left.
int mote_keep_what_lives(lua_State* L);

// An object's number in the order of creation. It stands in for its address in hashes and in tostring.
static inline unsigned mote_serial(const GCObject* object) {
    switch (novariant(object->gch.tt)) {
        case LUA_TTABLE: return object->h.serial;
        case LUA_TFUNCTION: return object->cl.c.serial;
        case LUA_TTHREAD: return object->th.serial;
        case LUA_TUSERDATA: return object->u.uv.serial;
        default: return 0;
    }
}

// execute.c, translate.c, coverage.c and plain.c: running instructions.

// Both run the current Lua function. The second is slower, and can pause.
void mote_execute(lua_State* L);
void mote_execute_counting(lua_State* L);
// Makes the steps of a chunk that has just been compiled, and of all the functions in it.
void mote_translate(lua_State* L, Proto* chunk);
// Marks the steps that coverage counts, and gets their counters from the host.
void mote_count_steps(lua_State* L, Proto* function);
// Runs the instruction before `savedpc`, which may be any but a call or a return.
void mote_run_plain(lua_State* L);
void mote_finish_plain(lua_State* L);
// Applies an operator to numbers. For a unary one, `b` is ignored.
lua_Number mote_arithmetic(lua_State* L, TMS operation, lua_Number a, lua_Number b);
// Gives the character `string[key]`. Returns 0, doing nothing, if the key may be the name of a method.
int mote_index_string(lua_State* L, const TValue* string, const TValue* key, StkId result);

// The instruction that a Lua frame is in the middle of, and the one that it will run next.
static inline Instruction mote_last_instruction(const CallInfo* ci) {
    const Proto* function = ci_func(ci)->p;
    return function->code[pcRel(ci->u.l.savedpc, function)];
}

static inline Instruction mote_next_instruction(const CallInfo* ci) {
    const Proto* function = ci_func(ci)->p;
    return function->code[ci->u.l.savedpc - function->steps];
}

// Whether the instruction takes all the values up to L->top, which the one before it has left there.
static inline int mote_takes_open_list(Instruction i) {
    const OpCode op = GET_OPCODE(i);
    return GETARG_B(i) == 0 && (op == OP_CALL || op == OP_TAILCALL || op == OP_RETURN || op == OP_SETLIST);
}

// suspend.c: leaving the interpreter, and builtins that are called with a CallInfo.

// The values of a thread's `suspended`, which is 0 if it is running or the cart itself has yielded.
enum { MOTE_SUSPENDED = 1, MOTE_PAUSED };

// False while a C function that cannot yield is under way, in this thread or in one that resumed it.
static inline int mote_can_suspend(const lua_State* L) {
    return L->nny == 0 && G(L)->shared.pinned == 0;
}

void mote_suspend(lua_State* L);
int mote_suspend_then(lua_State* L, int context, lua_CFunction continuation);
// Raises the error that a quick builtin asked for. `request` is what the builtin returned.
l_noret mote_raise(lua_State* L, int request, StkId value);
int mote_call_quick(lua_State* L);
// How that goes on, once it has only its results to give.
int mote_results_above_arguments(lua_State* L);

// overflow.c: stopping at arithmetic that wraps.

// Whether the step for an instruction is to be watched for that.
int mote_may_overflow(const lua_State* L, const Proto* function, Instruction i);
// The compiler calls this as it works out an operation on two constants.
void mote_note_folding(lua_State* L, Proto* function, int pc, OpCode op, lua_Number a, lua_Number b);
// Makes a step stop the cart with an overflow that the compiler has met.
void mote_trap_step(Proto* function, int pc, const mote_Overflow* overflow);
// Returns only if the step before `savedpc`, which is about to run, will not overflow.
void mote_check_overflow(lua_State* L);

// pause.c: stopping after a number of steps, without a trace.

void mote_pause(lua_State* L);
int mote_pause_then(lua_State* L, lua_CFunction continuation);
void mote_continue(lua_State* L);

#ifdef __cplusplus
}
#endif
