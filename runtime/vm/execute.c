// The interpreter. It runs steps (step.h), with a handler for the usual case of each. See vm.h first.
//
// A handler is a label. It ends by taking the next step's cost from the budget and jumping straight to that
// step's handler, or it gives up and goes to PLAIN. For speed, three things are looser than in Lua's own:
//
// - The budget and the current step are kept in locals. OUTSIDE stores them before other code is called.
// - The budget is tested only after jumps, calls and plain steps. Every loop has one of those.
// - L->top is right only after a step that leaves a varying number of values, and where other code reads it.
//
// There are no write barriers, since the collector never stops half way.
#define LUA_CORE

#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "runtime/vm/lookup.h"

// execute_counting.c compiles this file a second time, with other values for these.
#ifndef EXECUTE
#define EXECUTE mote_execute
#define COUNTS_STEPS 0
#endif

// The current step's operands.
#define AT(start, offset) ((TValue*)((char*)(start) + (offset)))
#define RA AT(base, step->a)
#define RB AT(base, step->b)
#define RC AT(base, step->c)
#define VALUE_B (step->b & MOTE_CONSTANT ? AT(closure->p->k, step->b - MOTE_CONSTANT) : RB)
#define TARGET ((mote_Step*)((char*)step + step->jump))
#define UPVALUE(index) (closure->upvals[index]->v)

// Runs the step that `step` points to.
#define DISPATCH()                         \
    do {                                   \
        cycles -= step->cycles;            \
        if (COUNTS_STEPS) goto count_down; \
        goto* handlers[step->handler];     \
    } while (0)

#define NEXT()      \
    do {            \
        ++step;     \
        DISPATCH(); \
    } while (0)

#define JUMP()                                         \
    do {                                               \
        step = TARGET;                                 \
        if (unlikely(cycles <= 0)) goto out_of_cycles; \
        DISPATCH();                                    \
    } while (0)

// Ends a test. The step after a test is always its jump, which is taken from here or skipped.
#define JUMP_IF(condition)     \
    do {                       \
        if (condition) JUMP(); \
        step += 2;             \
        DISPATCH();            \
    } while (0)

// Runs code that may charge cycles, raise an error or move the stack.
#define OUTSIDE(statement)          \
    do {                            \
        ci->u.l.savedpc = step + 1; \
        shared->cycles = cycles;    \
        statement;                  \
        cycles = shared->cycles;    \
        base = ci->u.l.base;        \
    } while (0)

// These three end a handler by copying one value. READ and WRITE take a lookup from lookup.h.
#define COPY(to, from)       \
    do {                     \
        setobj(L, to, from); \
        NEXT();              \
    } while (0)

#define READ(from)                               \
    do {                                         \
        const TValue* const found = (from);      \
        if (unlikely(found == NULL)) goto PLAIN; \
        COPY(RA, found);                         \
    } while (0)

#define WRITE(to)                                \
    do {                                         \
        TValue* const place = (to);              \
        if (unlikely(place == NULL)) goto PLAIN; \
        COPY(place, VALUE_B);                    \
    } while (0)

// The three handlers of an operator on numbers. `finish` is a statement that uses x and y.
// clang-format off
#define NUMERIC(name, finish)                                                \
    name##_RR: {                                                             \
        if (unlikely(!ttisnumber(RB) || !ttisnumber(RC))) goto PLAIN;        \
        const int32_t x = nvalue(RB), y = nvalue(RC);                        \
        finish;                                                              \
    }                                                                        \
    name##_RN: {                                                             \
        if (unlikely(!ttisnumber(RB))) goto PLAIN;                           \
        const int32_t x = nvalue(RB), y = step->number;                      \
        finish;                                                              \
    }                                                                        \
    name##_NR: {                                                             \
        if (unlikely(!ttisnumber(RB))) goto PLAIN;                           \
        const int32_t x = step->number, y = nvalue(RB);                      \
        finish;                                                              \
    }
// clang-format on
#define ARITHMETIC(name, result) NUMERIC(name, setnvalue(RA, result); NEXT())
#define COMPARISON(name, condition) NUMERIC(name, JUMP_IF((condition) == step->a))

#define HANDLER_ADDRESS(name) &&name,  // NOLINT(bugprone-macro-parentheses): it is a label.

static inline int is_quick(const TValue* function) {
    return ttisCclosure(function) && clCvalue(function)->quick != NULL;
}

// Whether two values of one type are identical. Long strings, or tables with __eq, may be equal without that.
static inline int same_value(const TValue* a, const TValue* b) {
    return ttisnil(a) || val_(a).n == val_(b).n;
}

// Enters a Lua function as luaD_precall would. Returns NULL if it takes varargs, or if memory is needed.
static inline CallInfo* enter(lua_State* L, CallInfo* caller, StkId function, int count, int wanted) {
    const Proto* p = getproto(function);
    CallInfo* ci = caller->next;
    StkId base = function + 1;
    if (unlikely(p->is_vararg || ci == NULL || L->stack_last - base <= count + p->maxstacksize)) return NULL;
    for (; unlikely(count < p->numparams); ++count) setnilvalue(base + count);
    ci->func = function;
    ci->top = base + p->maxstacksize;
    ci->nresults = (short)wanted;
    ci->callstatus = CIST_LUA | CIST_REENTRY;
    ci->u.l.base = base;
    return L->ci = ci;
}

// Completes a tail call, by moving the frame that was just entered down over its caller's.
static void replace_caller(lua_State* L) {
    const CallInfo* callee = L->ci;
    CallInfo* caller = callee->previous;
    const ptrdiff_t drop = callee->func - caller->func;
    if (ci_func(caller)->p->sizep > 0) luaF_close(L, caller->u.l.base);
    StkId end = callee->u.l.base + ci_func(callee)->p->numparams;
    for (StkId value = callee->func; value < end; ++value) setobjs2s(L, value - drop, value);
    caller->u.l.base = callee->u.l.base - drop;
    caller->u.l.savedpc = callee->u.l.savedpc;
    caller->top = callee->top - drop;
    caller->callstatus |= CIST_TAIL;
    L->ci = caller;
}

// Adds nils to a call's results until there are as many as wanted, and returns their end.
static inline StkId pad_results(StkId first, int count, int wanted) {
    if (wanted == LUA_MULTRET) return first + count;
    for (; unlikely(count < wanted); ++count) setnilvalue(first + count);
    return first + wanted;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
void EXECUTE(lua_State* L) {
    static const void* const handlers[] = {MOTE_HANDLERS(HANDLER_ADDRESS) [MOTE_WATCHED ... 255] = &&watched};
    global_State* const g = G(L);
    mote_Shared* const shared = &g->shared;
    int32_t cycles = shared->cycles;
    CallInfo* ci = L->ci;
    LClosure* closure = ci_func(ci);
    StkId base = ci->u.l.base;
    mote_Step* step = ci->u.l.savedpc;
    int count = 0;  // How many arguments or results the current call has.

    if (COUNTS_STEPS && (shared->stepping & MOTE_AFTER_PAUSE)) {
        shared->stepping &= ~MOTE_AFTER_PAUSE;
        DISPATCH();
    }

    // Whatever jumps here has set L->top, and `step` is the next to run.
test_budget:
    if (likely(cycles > 0)) DISPATCH();
    ci->u.l.savedpc = step;
    shared->cycles = cycles;
    mote_suspend(L);  // This returns only if the cart cannot be suspended here.
    DISPATCH();

out_of_cycles:
    L->top = ci->top;
    goto test_budget;

    // In the counting copy of the interpreter, every step comes here before its handler.
count_down:
    if (!(shared->stepping & MOTE_COUNTING)) goto* handlers[step->handler];
    if (shared->steps_left <= 0 && mote_can_suspend(L)) {
        ci->u.l.savedpc = step;
        shared->cycles = cycles + step->cycles;
        mote_pause(L);
    }
    --shared->steps_left;
    goto* handlers[step->handler];

    // A step that is marked MOTE_WATCHED comes here before its handler.
watched:
    if (closure->p->hits != NULL) {
        uint32_t* hits = &closure->p->hits[step - closure->p->steps];
        *hits += *hits != UINT32_MAX;
    }
    if (shared->before_step != NULL) {
        ci->u.l.savedpc = step + 1;
        shared->cycles = cycles + step->cycles;
        shared->before_step(shared->observer, L);
    }
    goto* handlers[step->handler - MOTE_WATCHED];

PLAIN:
    OUTSIDE(mote_run_plain(L));
    step = ci->u.l.savedpc;
    goto test_budget;

MOVE:        COPY(RA, RB);
LOAD_K:      COPY(RA, step->constant);
GET_UPVALUE: COPY(RA, UPVALUE(step->b));
SET_UPVALUE: COPY(UPVALUE(step->b), RA);
LOAD_N:
    setnvalue(RA, step->number);
    NEXT();
LOAD_BOOL:
    setbvalue(RA, step->b);
    step += step->c;
    NEXT();
LOAD_NIL:
    for (int n = 0; n <= step->b; ++n) setnilvalue(RA + n);
    NEXT();

GET_GLOBAL:        READ(field_to_read(L, UPVALUE(step->b), step));
GET_FIELD:         READ(field_to_read(L, RB, step));
GET_INDEX:         READ(element_to_read(RB, RC));
GET_SLOT:          READ(element_to_read(RB, step->constant));
GET_UPVALUE_INDEX: READ(element_to_read(UPVALUE(step->b), RC));
GET_METHOD:
    setobjs2s(L, RA + 1, RB);
    READ(field_to_read(L, RB, step));

SET_GLOBAL:        WRITE(field_to_write(UPVALUE(step->a), step));
SET_FIELD:         WRITE(field_to_write(RA, step));
SET_INDEX:         WRITE(element_to_write(RA, RC));
SET_SLOT:          WRITE(element_to_write(RA, step->constant));
SET_UPVALUE_INDEX: WRITE(element_to_write(UPVALUE(step->a), RC));

    ARITHMETIC(ADD, fix_add(x, y))
    ARITHMETIC(SUB, fix_sub(x, y))
    ARITHMETIC(MUL, fix_mul(x, y))
    ARITHMETIC(DIV, fix_div(x, y))
    ARITHMETIC(MOD, fix_mod(x, y))
    ARITHMETIC(IDIV, fix_idiv(x, y))
    ARITHMETIC(BAND, x & y)
    ARITHMETIC(BOR, x | y)
    ARITHMETIC(BXOR, x ^ y)
    ARITHMETIC(SHL, fix_shl(x, y))
    ARITHMETIC(SHR, fix_shr(x, y))
    ARITHMETIC(LSHR, fix_lshr(x, y))
NEGATE:
    if (unlikely(!ttisnumber(RB))) goto PLAIN;
    setnvalue(RA, fix_sub(0, nvalue(RB)));
    NEXT();
PEEK:
    if (unlikely(!ttisnumber(RB))) goto PLAIN;
    setnvalue(RA, shared->peek(shared->host, nvalue(RB) >> 16, step->c));
    NEXT();
NOT:
    setbvalue(RA, l_isfalse(RB));
    NEXT();
LENGTH:
    if (unlikely(!ttistable(RB) || hvalue(RB)->metatable != NULL)) goto PLAIN;
    setnvalue(RA, fix_from_int(luaH_getn(hvalue(RB))));
    NEXT();

JUMP:
    JUMP();
TEST:
    JUMP_IF(l_isfalse(RA) != step->c);
TEST_SET:
    if (l_isfalse(RB) == step->c) JUMP_IF(0);
    setobjs2s(L, RA, RB);
    JUMP();
EQUAL_RN:
    JUMP_IF((ttisnumber(RB) && nvalue(RB) == step->number) == step->a);
EQUAL_RK: {
    const TValue* constant = AT(closure->p->k, step->c);
    JUMP_IF((ttisequal(RB, constant) && same_value(RB, constant)) == step->a);
}
EQUAL_RR:
    if (!ttisequal(RB, RC)) JUMP_IF(!step->a);
    if (same_value(RB, RC)) JUMP_IF(step->a);
    if (unlikely(ttislngstring(RB) || (ttistable(RB) && hvalue(RB)->metatable != NULL))) goto PLAIN;
    JUMP_IF(!step->a);
    COMPARISON(LESS, x < y)
    COMPARISON(LESS_EQUAL, x <= y)

FOR_PREPARE: {
    // Lua subtracts the stride and jumps to FOR_LOOP, but that could wrap. So this tests the first value
    // itself, and pays FOR_LOOP's cost.
    StkId loop = RA;
    if (unlikely(!ttisnumber(loop) || !ttisnumber(loop + 1) || !ttisnumber(loop + 2))) goto PLAIN;
    cycles -= TARGET->cycles;
    setnvalue(loop + 3, nvalue(loop));
    if (nvalue(loop + 2) > 0 ? nvalue(loop) > nvalue(loop + 1) : nvalue(loop) < nvalue(loop + 1)) {
        step = TARGET;
    }
    NEXT();
}
FOR_LOOP: {
    StkId loop = RA;
    const int32_t stride = nvalue(loop + 2);
    const int64_t next = (int64_t)nvalue(loop) + stride;  // In 64 bits, so that it cannot wrap.
    if (likely(stride > 0)) {
        if (unlikely(next > nvalue(loop + 1))) NEXT();
    } else if (next < nvalue(loop + 1)) {
        NEXT();
    }
    num_(loop) = (int32_t)next;
    setnvalue(loop + 3, (int32_t)next);
    JUMP();
}
ITERATE:
    if (!is_quick(RA)) goto PLAIN;
    for (int n = 0; n < 3; ++n) setobjs2s(L, RA + 3 + n, RA + n);
    OUTSIDE(count = clCvalue(RA)->quick(L, shared, RA + 4, 2));
    if (unlikely(count < 0)) {
        if (count <= MOTE_RAISE) mote_raise(L, count, RA + 3);
        goto PLAIN;
    }
    pad_results(RA + 3, count, step->c);
    if (unlikely(g->GCdebt > 0)) OUTSIDE(L->top = ci->top; luaC_step(L));
    NEXT();
ITERATE_LOOP:
    if (ttisnil(RA + 1)) NEXT();
    setobjs2s(L, RA, RA + 1);
    JUMP();

CALL_OPEN:
    count = (int)(L->top - RA) - 1;
    goto call;
CALL:
    count = step->b - 1;
call:
    if (ttisLclosure(RA)) {
        ci->u.l.savedpc = step + 1;
        CallInfo* callee = enter(L, ci, RA, count, step->c - 1);
        if (unlikely(callee == NULL)) goto call_in_full;
        ci = callee;
        closure = ci_func(ci);
        base = ci->u.l.base;
        step = closure->p->steps;
        if (unlikely(cycles <= 0)) goto out_of_cycles;
        DISPATCH();
    }
    if (unlikely(!is_quick(RA))) goto call_in_full;
call_quickly: {
    int results = 0;
    OUTSIDE(results = clCvalue(RA)->quick(L, shared, RA + 1, count));
    step = ci->u.l.savedpc - 1;  // Loading it again is cheaper than keeping it across the call.
    if (likely(results == step->c - 1 && results >= 0 && cycles > 0 && g->GCdebt <= 0)) NEXT();
    if (unlikely(results < 0)) {
        if (results == MOTE_REDIRECT) goto call_in_full;
        if (results != MOTE_AGAIN) mote_raise(L, results, RA);
        L->top = RA + 1 + count;
        goto test_budget;
    }
    L->top = pad_results(RA, results, step->c - 1);
    if (likely(cycles > 0 && g->GCdebt <= 0)) NEXT();
    OUTSIDE(luaC_checkGC(L));
    ++step;
    goto test_budget;
}
PLAIN_CALL:
    count = step->b != 0 ? step->b - 1 : (int)(L->top - RA) - 1;
    goto call_in_full;
TAIL_CALL:
    count = step->b != 0 ? step->b - 1 : (int)(L->top - RA) - 1;
    if (is_quick(RA)) goto call_quickly;
call_in_full: {
    int finished = 0;
    L->top = RA + 1 + count;
    OUTSIDE(finished = luaD_precall(L, RA, step->c - 1));
    if (finished) {
        ++step;
        goto test_budget;
    }
    if (step->handler % MOTE_WATCHED == DO_TAIL_CALL) {
        replace_caller(L);
    } else {
        ci = L->ci;
        ci->callstatus |= CIST_REENTRY;
    }
    closure = ci_func(ci);
    base = ci->u.l.base;
    step = ci->u.l.savedpc;
    goto out_of_cycles;
}

RETURN:
    if (step->b != 0) L->top = RA + step->b - 1;
    if (closure->p->sizep > 0) luaF_close(L, base);
    luaD_poscall(L, RA);
    goto returned;
RETURN_ONE:
    setobjs2s(L, ci->func, RA);
    L->top = pad_results(ci->func, 1, ci->nresults);
    goto returned;
RETURN_NONE:
    L->top = pad_results(ci->func, 0, ci->nresults);
returned:
    L->ci = ci->previous;
    if (unlikely(!(ci->callstatus & CIST_REENTRY))) {
        shared->cycles = cycles;
        return;
    }
    ci = ci->previous;
    closure = ci_func(ci);
    base = ci->u.l.base;
    step = ci->u.l.savedpc;
    DISPATCH();
}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
