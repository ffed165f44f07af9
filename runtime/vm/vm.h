// Our additions to Lua's core, as its patched files and the embedding call them.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "ldebug.h"
#include "lobject.h"
#include "lopcodes.h"
#include "lstate.h"
#include "ltm.h"

// In the patched files, for builtins, which have no CallInfo and must not start a collection.

lua_State* mote_new_thread(lua_State* L);
const char* mote_called_name(lua_State* L);
void mote_finish_c_call(lua_State* L);

// heap.c: sizes and collection.

enum { MOTE_SLOT_SIZE = 8, MOTE_NODE_SIZE = 20, MOTE_CALL_SIZE = 40 };

int mote_new_size(int type, size_t host_size);
int mote_object_size(GCObject* object);
void mote_collect(lua_State* L);
void mote_collect_or_fail(lua_State* L);

static inline unsigned mote_serial(const GCObject* object) {
    switch (novariant(object->gch.tt)) {
        case LUA_TTABLE: return object->h.serial;
        case LUA_TFUNCTION: return object->cl.c.serial;
        case LUA_TTHREAD: return object->th.serial;
        case LUA_TUSERDATA: return object->u.uv.serial;
        default: return 0;
    }
}

// translate.c, coverage.c and plain.c: instructions.

void mote_execute(lua_State* L);
void mote_execute_counting(lua_State* L);
void mote_translate(lua_State* L, Proto* function);
void mote_count_steps(lua_State* L, Proto* function);
void mote_run_plain(lua_State* L);
void mote_finish_plain(lua_State* L);
lua_Number mote_arithmetic(lua_State* L, TMS operation, lua_Number a, lua_Number b);
int mote_index_string(lua_State* L, const TValue* string, const TValue* key, StkId result);

static inline Instruction mote_last_instruction(const CallInfo* ci) {
    const Proto* function = ci_func(ci)->p;
    return function->code[pcRel(ci->u.l.savedpc, function)];
}

static inline Instruction mote_next_instruction(const CallInfo* ci) {
    const Proto* function = ci_func(ci)->p;
    return function->code[ci->u.l.savedpc - function->steps];
}

// suspend.c: leaving the interpreter, and builtins that are called with a CallInfo.

enum { MOTE_SUSPENDED = 1, MOTE_PAUSED };

static inline int mote_can_suspend(const lua_State* L) {
    return L->nny == 0 && G(L)->shared.pinned == 0;
}

void mote_suspend(lua_State* L);
int mote_suspend_then(lua_State* L, int context, lua_CFunction continuation);
l_noret mote_raise(lua_State* L, int request, StkId value);
int mote_call_quick(lua_State* L);

// pause.c: stopping after a number of steps, without a trace.

void mote_pause(lua_State* L);
int mote_pause_then(lua_State* L, lua_CFunction continuation);
void mote_continue(lua_State* L);

#ifdef __cplusplus
}
#endif
