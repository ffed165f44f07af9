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
#include "lvm.h"
#include "runtime/vm/calls.h"
#include "runtime/vm/iterate.h"
#include "runtime/vm/new_table.h"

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
#define CONSTANT ((const TValue*)&step->constant)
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
#define JUMP_IF(condition) \
    do {                   \
        if (condition) {   \
            ++step;        \
            JUMP();        \
        }                  \
        step += 2;         \
        DISPATCH();        \
    } while (0)

// Ends a step that stands in for a plain one, and so must look at the heap and the budget as that would.
#define NEXT_IF_ALL_IS_WELL()                             \
    do {                                                  \
        if (likely(cycles > 0 && g->GCdebt <= 0)) NEXT(); \
        goto test_heap;                                   \
    } while (0)

// Starts the Lua function that `ci` has just been made for.
#define BEGIN(function)                                \
    do {                                               \
        closure = (function);                          \
        base = ci->u.l.base;                           \
        step = closure->p->steps;                      \
        if (unlikely(cycles <= 0)) goto out_of_cycles; \
        DISPATCH();                                    \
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

#define COPY(to, from)       \
    do {                     \
        setobj(L, to, from); \
        NEXT();              \
    } while (0)

// Sets `table` to a value that must be one.
#define TAKE_TABLE(value)                              \
    do {                                               \
        const TValue object = *(value);                \
        if (unlikely(!ttistable(&object))) goto PLAIN; \
        table = hvalue(&object);                       \
    } while (0)

// These four read or write `table`, at once if the key is where it usually is.
#define READ_FIELD()                                                                                        \
    do {                                                                                                    \
        if (!is_at_hint(table, step) || unlikely(ttisnil(value_at_hint(table, step)))) goto search_to_read; \
        COPY(RA, value_at_hint(table, step));                                                               \
    } while (0)
#define WRITE_FIELD()                                                                                        \
    do {                                                                                                     \
        if (!is_at_hint(table, step) || unlikely(ttisnil(value_at_hint(table, step)))) goto search_to_write; \
        COPY(value_at_hint(table, step), VALUE_B);                                                           \
    } while (0)
#define READ_ELEMENT(the_key, is_in_array, place)                             \
    do {                                                                      \
        key = (the_key);                                                      \
        if (unlikely(!(is_in_array))) goto read_hashed;                       \
        const TValue* const found = &table->array[place];                     \
        if (unlikely(ttisnil(found)) && table->metatable != NULL) goto PLAIN; \
        COPY(RA, found);                                                      \
    } while (0)
#define WRITE_ELEMENT(the_key, is_in_array, place)                   \
    do {                                                             \
        key = (the_key);                                             \
        if (unlikely(!(is_in_array))) goto write_hashed;             \
        TValue* const found = writable(table, &table->array[place]); \
        if (unlikely(found == NULL)) goto PLAIN;                     \
        COPY(found, VALUE_B);                                        \
    } while (0)

// The three handlers of an operator on numbers. `finish` is a statement that uses x and y, which are packed.
// clang-format off
#define NUMERIC(name, otherwise, finish)                                            \
    name##_RR: {                                                                    \
        const TValue x = *RB, y = *RC;                                              \
        if (unlikely(!ttisnumber(&x)) || unlikely(!ttisnumber(&y))) goto otherwise; \
        finish;                                                                     \
    }                                                                               \
    name##_RN: {                                                                    \
        const TValue x = *RB, y = *CONSTANT;                                        \
        if (unlikely(!ttisnumber(&x))) goto otherwise;                              \
        finish;                                                                     \
    }                                                                               \
    name##_NR: {                                                                    \
        const TValue x = *CONSTANT, y = *RB;                                        \
        if (unlikely(!ttisnumber(&y))) goto otherwise;                              \
        finish;                                                                     \
    }
// clang-format on
#define ARITHMETIC(name, function) \
    NUMERIC(name, call_operator, setnvalue(RA, function(nvalue(&x), nvalue(&y))); NEXT())
// Some operators can work on numbers without unpacking them.
#define PACKED_ARITHMETIC(name, result) NUMERIC(name, call_operator, RA->bits = (result); NEXT())
#define COMPARISON(name, sign) NUMERIC(name, PLAIN, JUMP_IF((int64_t)x.bits sign(int64_t) y.bits))

#define HANDLER_ADDRESS(name) &&name,  // NOLINT(bugprone-macro-parentheses): it is a label.

static inline int is_quick(const TValue* function) {
    return ttisCclosure(function) && clCvalue(function)->quick != NULL;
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
    Table* const globals = hvalue(&hvalue(&g->l_registry)->array[LUA_RIDX_GLOBALS - 1]);
    Table* table = NULL;  // What the current step reads or writes.
    const TValue* key = NULL;
    // How many metamethods of operators are under way in this loop, where Lua would have called it anew.
    volatile int operators = 0;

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
test_heap:
    L->top = ci->top;
    OUTSIDE(luaC_checkGC(L));
    ++step;
    goto test_budget;

    // In the counting copy of the interpreter, every step comes here before its handler.
count_down:
    if (!(shared->stepping & MOTE_COUNTING)) goto* handlers[step->handler];
    if (shared->probe != NULL) {
        ci->u.l.savedpc = step + 1;
        if (shared->probe(shared->prober, L, mote_can_suspend(L))) shared->steps_left = 0;
    }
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
    if (shared->traps_overflow) OUTSIDE(mote_check_overflow(L));
    goto* handlers[step->handler - MOTE_WATCHED];

PLAIN:
    OUTSIDE(mote_run_plain(L));
    step = ci->u.l.savedpc;
    goto test_budget;

MOVE:        COPY(RA, RB);
LOAD_K:      COPY(RA, CONSTANT);
GET_UPVALUE: COPY(RA, UPVALUE(step->b));
SET_UPVALUE: COPY(UPVALUE(step->b), RA);
LOAD_AND_SKIP:
    setobj(L, RA, CONSTANT);
    ++step;
    NEXT();
LOAD_NIL:
    for (int n = 0; n <= step->b; ++n) setnilvalue(RA + n);
    NEXT();

GET_GLOBAL:        table = globals;              READ_FIELD();
GET_UPVALUE_FIELD: TAKE_TABLE(UPVALUE(step->b)); READ_FIELD();
GET_FIELD:         TAKE_TABLE(RB);               READ_FIELD();
GET_METHOD:
    setobjs2s(L, RA + 1, RB);
    TAKE_TABLE(RB);
    READ_FIELD();
search_to_read: {
    const TValue* found = field_to_read(g, table, step);
    if (unlikely(found == NULL)) goto PLAIN;
    COPY(RA, found);
}

SET_GLOBAL:        table = globals;              WRITE_FIELD();
SET_UPVALUE_FIELD: TAKE_TABLE(UPVALUE(step->a)); WRITE_FIELD();
SET_FIELD:         TAKE_TABLE(RA);               WRITE_FIELD();
search_to_write: {
    TValue* place = add_field_at_home(table, step);
    if (place == NULL) {
        const TValue* old = search_field(table, step);
        place = writable(table, old);
        if (place != NULL) COPY(place, VALUE_B);
        if (old != luaO_nilobject) goto PLAIN;
        key = CONSTANT;
        goto add_key;
    }
    setobj(L, place, VALUE_B);
    NEXT_IF_ALL_IS_WELL();
}

GET_INDEX:         TAKE_TABLE(RB);               READ_ELEMENT(RC, is_in_array(table, key), array_place(key));
GET_UPVALUE_INDEX: TAKE_TABLE(UPVALUE(step->b)); READ_ELEMENT(RC, is_in_array(table, key), array_place(key));
GET_SLOT:          TAKE_TABLE(RB);               READ_ELEMENT(CONSTANT, step->c < table->sizearray, step->c);
read_hashed: {
    const TValue* found = hashed_element(table, key);
    if (unlikely(found == NULL || (ttisnil(found) && table->metatable != NULL))) goto PLAIN;
    COPY(RA, found);
}

SET_INDEX:         TAKE_TABLE(RA);               WRITE_ELEMENT(RC, is_in_array(table, key), array_place(key));
SET_UPVALUE_INDEX: TAKE_TABLE(UPVALUE(step->a)); WRITE_ELEMENT(RC, is_in_array(table, key), array_place(key));
SET_SLOT:          TAKE_TABLE(RA);               WRITE_ELEMENT(CONSTANT, step->c < table->sizearray, step->c);
write_hashed: {
    const TValue* old = hashed_element(table, key);
    if (unlikely(old == NULL)) goto PLAIN;
    TValue* place = writable(table, old);
    if (likely(place != NULL)) COPY(place, VALUE_B);
    if (old != luaO_nilobject || ttisnil(key)) goto PLAIN;
}
add_key: {
    if (metamethod(g, table->metatable, TM_NEWINDEX) != NULL) goto PLAIN;
    TValue* place = NULL;
    invalidateTMcache(table);
    OUTSIDE(place = luaH_newkey(L, table, key));
    setobj(L, place, VALUE_B);
    NEXT_IF_ALL_IS_WELL();
}

NEW_TABLE:
    table = new_small_table(g, step->b, step->c);
    if (unlikely(table == NULL)) goto PLAIN;
    sethvalue(L, RA, table);
    NEXT_IF_ALL_IS_WELL();
SET_LIST:
    if (unlikely(!ttistable(RA) || hvalue(RA)->sizearray < step->b)) goto PLAIN;
    for (int n = 0; n < step->b; ++n) setobj(L, &hvalue(RA)->array[n], RA + 1 + n);
    NEXT_IF_ALL_IS_WELL();

CLOSURE:
    OUTSIDE(luaV_closure(L, closure->p->p[GETARG_Bx(mote_last_instruction(ci))], closure->upvals, base, RA));
    NEXT_IF_ALL_IS_WELL();

    PACKED_ARITHMETIC(ADD, x.bits + y.bits - LUA_TNUMBER)
    PACKED_ARITHMETIC(SUB, x.bits - y.bits + LUA_TNUMBER)
    PACKED_ARITHMETIC(BAND, x.bits & y.bits)
    PACKED_ARITHMETIC(BOR, x.bits | y.bits)
    PACKED_ARITHMETIC(BXOR, x.bits ^ y.bits ^ LUA_TNUMBER)
    ARITHMETIC(MUL, fix_mul)
    ARITHMETIC(DIV, fix_div)
    ARITHMETIC(MOD, fix_mod)
    ARITHMETIC(IDIV, fix_idiv)
    ARITHMETIC(SHL, fix_shl)
    ARITHMETIC(SHR, fix_shr)
    ARITHMETIC(LSHR, fix_lshr)
DIV_BY_SHIFT:
    if (unlikely(!ttisnumber(RB))) goto call_operator;
    setnvalue(RA, (nvalue(RB) + (nvalue(RB) >> 31 & nvalue(CONSTANT))) >> step->c);
    NEXT();
NEGATE:
    if (unlikely(!ttisnumber(RB))) goto call_operator;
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
    if (ttisstring(RB)) {
        setnvalue(RA, fix_from_int((int64_t)tsvalue(RB)->len));
        NEXT_IF_ALL_IS_WELL();
    }
    if (unlikely(!ttistable(RB) || hvalue(RB)->metatable != NULL)) goto PLAIN;
    setnvalue(RA, fix_from_int(luaH_getn(hvalue(RB))));
    NEXT();

JUMP:
    JUMP();
IF_TRUE:    JUMP_IF(!l_isfalse(RA));
IF_FALSE:   JUMP_IF(l_isfalse(RA));
EQUAL_RK:   JUMP_IF(RB->bits == step->constant);
UNEQUAL_RK: JUMP_IF(RB->bits != step->constant);
EQUAL_RR:
    if (RB->bits == RC->bits) JUMP_IF(step->a);
    if (!ttisequal(RB, RC)) JUMP_IF(!step->a);
    if (unlikely(ttislngstring(RB) || (ttistable(RB) && hvalue(RB)->metatable != NULL))) goto PLAIN;
    JUMP_IF(!step->a);
TEST_SET:
    if (l_isfalse(RB) == step->c) JUMP_IF(0);
    setobjs2s(L, RA, RB);
    JUMP_IF(1);
    COMPARISON(LESS, <)
    COMPARISON(LESS_EQUAL, <=)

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
    // Only a forged state has anything but numbers here, and reading those as numbers does no harm.
    StkId loop = RA;
    const int32_t limit = mote_number_in(loop[1].bits);
    const int32_t stride = mote_number_in(loop[2].bits);
    const int64_t next = (int64_t)mote_number_in(loop[0].bits) + stride;  // In 64 bits, so that it cannot wrap.
    if (likely(stride > 0)) {
        if (unlikely(next > limit)) NEXT();
    } else if (next < limit) {
        NEXT();
    }
    loop[0].bits = loop[3].bits = mote_pack_number((int32_t)next, LUA_TNUMBER);
    JUMP();
}
ITERATE:
    if (!is_quick(RA)) goto PLAIN;
    for (int n = 0; n < 3; ++n) setobjs2s(L, RA + 3 + n, RA + n);
    switch (clCvalue(RA)->shortcut) {
        case MOTE_ALL: count = step_all(clCvalue(RA), RA + 3, &cycles); break;
        case MOTE_PAIRS: count = step_pairs(RA + 1, RA + 2, RA + 3, &cycles); break;
        case MOTE_IPAIRS: count = step_ipairs(RA + 1, RA + 2, RA + 3); break;
        default: count = 0;
    }
    if (unlikely(count == 0)) OUTSIDE(count = clCvalue(RA)->quick(L, shared, RA + 4, 2));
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
        StkId function = RA;
        const Proto* p = getproto(function);
        if (!can_enter(L, ci, function, p, count)) goto call_in_full;
        add_missing_arguments(function, p, count);
        ci->u.l.savedpc = step + 1;
        ci = enter(L, ci, function, p, step->c - 1, CIST_LUA | CIST_REENTRY);
        BEGIN(clLvalue(function));
    }
    if (unlikely(!is_quick(RA))) goto call_in_full;
call_quickly: {
    int results = 0;
    OUTSIDE(results = clCvalue(RA)->quick(L, shared, RA + 1, count));
    if (likely(results >= step->c - 1) && likely(step->c != 0) && likely(cycles > 0 && g->GCdebt <= 0)) NEXT();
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
    if (ttisLclosure(RA) && can_enter(L, ci, RA, getproto(RA), count) && g->GCdebt <= 0) {
        add_missing_arguments(RA, getproto(RA), count);
        replace_frame(L, ci, RA, RA + 1, RA + 1 + getproto(RA)->numparams);
        BEGIN(ci_func(ci));
    }
call_in_full: {
    int finished = 0;
    L->top = RA + 1 + count;
    OUTSIDE(finished = luaD_precall(L, RA, step->c - 1));
    if (finished) {
        ++step;
        goto test_budget;
    }
    CallInfo* callee = L->ci;
    if (GET_OPCODE(mote_last_instruction(ci)) == OP_TAILCALL) {
        StkId arguments = callee->u.l.base;
        replace_frame(L, ci, callee->func, arguments, arguments + ci_func(callee)->p->numparams);
    } else {
        ci = callee;
        ci->callstatus |= CIST_REENTRY;
    }
    BEGIN(ci_func(ci));
}
    // This counts as a call from C, so that a suspension or a pause finds all as the plain way leaves it.
call_operator: {
    ci->u.l.savedpc = step + 1;
    if (!prepare_operator(L, ci, mote_last_instruction(ci))) goto PLAIN;
    StkId function = ci->top;
    add_missing_arguments(function, getproto(function), 2);
    ci = enter(L, ci, function, getproto(function), 1, CIST_LUA);
    ++L->nCcalls;
    ++operators;
    BEGIN(clLvalue(function));
}

PLAIN_RETURN:
    if (step->b != 0) L->top = RA + step->b - 1;
    luaF_close(L, base);
    luaD_poscall(L, RA);
    goto returned;
RETURN:
    close_upvalues(L, base);
    count = step->b != 0 ? step->b - 1 : (int)(L->top - RA);
    if (ci->nresults != LUA_MULTRET && count > ci->nresults) count = ci->nresults;
    for (int n = 0; n < count; ++n) setobjs2s(L, ci->func + n, RA + n);
    L->top = pad_results(ci->func, count, ci->nresults);
    goto returned;
RETURN_ONE:
    setobjs2s(L, ci->func, RA);
    L->top = pad_results(ci->func, 1, ci->nresults);
    goto returned;
RETURN_NONE:
    L->top = pad_results(ci->func, 0, ci->nresults);
returned: {
    const int was_called_here = ci->callstatus & CIST_REENTRY;
    L->ci = ci = ci->previous;
    if (unlikely(!was_called_here) && operators == 0) {
        shared->cycles = cycles;
        return;
    }
    closure = ci_func(ci);
    base = ci->u.l.base;
    step = ci->u.l.savedpc;
    if (likely(was_called_here)) DISPATCH();
    --operators;
    --L->nCcalls;
    --step;
    setobjs2s(L, RA, ci->top);
    NEXT_IF_ALL_IS_WELL();
}
}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
