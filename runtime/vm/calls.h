// The interpreter's quick ways into and out of a Lua function. Each leaves the stack exactly as Lua's own way
// would, even above the values in use, since the collector keeps alive whatever lies in a frame.
#pragma once

#include "lfunc.h"
#include "lgc.h"
#include "runtime/vm/lookup.h"

// Whether a Lua function can be entered with no varargs to move and no memory to allocate.
static inline int can_enter(const lua_State* L, const CallInfo* caller, StkId function, const Proto* p,
                            int count) {
    return likely(!p->is_vararg) && likely(caller->next != NULL) &&
           likely(function + 1 + count + p->maxstacksize < L->stack_last);
}

static inline void add_missing_arguments(StkId function, const Proto* p, int count) {
    for (; unlikely(count < p->numparams); ++count) setnilvalue(function + 1 + count);
}

// Enters a Lua function as luaD_precall would, where can_enter holds.
static inline CallInfo* enter(lua_State* L, CallInfo* caller, StkId function, const Proto* p, int wanted,
                              int status) {
    CallInfo* ci = caller->next;
    ci->func = function;
    ci->top = function + 1 + p->maxstacksize;
    ci->nresults = (short)wanted;
    ci->callstatus = status;
    ci->u.l.base = function + 1;
    return L->ci = ci;
}

static inline void close_upvalues(lua_State* L, StkId level) {
    if (L->openupval != NULL && unlikely(L->openupval->uv.v >= level)) luaF_close(L, level);
}

// Completes a tail call, by moving a function and its arguments, up to `end`, down over the caller's frame.
static inline void replace_frame(lua_State* L, CallInfo* ci, StkId function, StkId base, StkId end) {
    const Proto* p = getproto(function);
    const ptrdiff_t drop = function - ci->func;
    close_upvalues(L, ci->u.l.base);
    for (StkId value = function; value < end; ++value) setobjs2s(L, value - drop, value);
    ci->u.l.base = base - drop;
    ci->top = ci->u.l.base + p->maxstacksize;
    ci->callstatus |= CIST_TAIL;
    L->ci = ci;
}

// Adds nils to a call's results until there are as many as wanted, and returns their end.
static inline StkId pad_results(StkId first, int count, int wanted) {
    if (wanted == LUA_MULTRET) return first + count;
    for (; unlikely(count < wanted); ++count) setnilvalue(first + count);
    return first + wanted;
}

// If an arithmetic instruction is to call a metamethod that can be entered, this puts the call above the
// frame and returns 1. A string could be taken for a number, so that is left to the plain way.
static inline int prepare_operator(const lua_State* L, const CallInfo* ci, Instruction i) {
    const Proto* p = ci_func(ci)->p;
    const int left = GETARG_B(i);
    const int right = GET_OPCODE(i) < OP_UNM ? GETARG_C(i) : left;
    const TValue* a = ISK(left) ? &p->k[INDEXK(left)] : ci->u.l.base + left;
    const TValue* b = ISK(right) ? &p->k[INDEXK(right)] : ci->u.l.base + right;
    const TValue* owner = ttisnumber(a) ? b : a;
    if (!ttistable(owner) || ttisstring(b)) return 0;
    const TValue* method = metamethod(G(L), hvalue(owner)->metatable, (TMS)(GET_OPCODE(i) - OP_ADD + TM_ADD));
    if (method == NULL || !ttisLclosure(method) || !can_enter(L, ci, ci->top, getproto(method), 2)) return 0;
    if (G(L)->GCdebt > 0 || L->nCcalls + 1 >= LUAI_MAXCCALLS) return 0;
    ci->top[0] = *method;
    ci->top[1] = *a;
    ci->top[2] = *b;
    return 1;
}
