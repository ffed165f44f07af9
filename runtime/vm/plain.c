// The plain way: runs one instruction in full, with conversions, metamethods, errors and allocation.
//
// The interpreter comes here for rare instructions, and whenever a handler meets an unusual operand. Simple
// instructions such as OP_MOVE never need to, but are here too, so that tests can check every handler.
#define LUA_CORE

#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "lstring.h"
#include "ltable.h"
#include "lvm.h"
#include "runtime/vm/vm.h"

// Work that grows with its operand is charged, so that no loop can take long within its budget.
enum { CHARACTERS_PER_CYCLE = 64, VALUES_PER_CYCLE = 8 };

static void charge_for_length(lua_State* L, const TValue* value) {
    if (ttislngstring(value)) G(L)->shared.cycles -= (int32_t)(tsvalue(value)->len / CHARACTERS_PER_CYCLE);
}

lua_Number mote_arithmetic(lua_State* L, TMS operation, lua_Number a, lua_Number b) {
    mote_Shared* shared = &G(L)->shared;
    if (operation >= TM_PEEK) return shared->peek(shared->host, a >> 16, 1 << (operation - TM_PEEK));
    if (operation == TM_POW && (b & 0xffff) != 0) {
        const int roots = 16 - __builtin_ctz(b);  // It takes a square root for each bit of the fraction.
        shared->cycles -= 16 * (roots + 1);
        shared->system_cycles += 16 * (roots + 1);
    }
    return luaO_arith((int)operation - TM_ADD + LUA_OPADD, a, b);
}

int mote_index_string(lua_State* L, const TValue* string, const TValue* key, StkId result) {
    TValue converted;
    const TValue* number = luaV_tonumber(key, &converted);
    if (number == NULL && G(L)->mt[LUA_TSTRING] != NULL) return 0;  // It may name a method.

    const ptrdiff_t length = (ptrdiff_t)tsvalue(string)->len;
    const int place = number != NULL ? nvalue(number) >> 16 : 0;
    const ptrdiff_t index = place < 0 ? length + place : place - 1;
    if (index < 0 || index >= length) {
        setnilvalue(result);
    } else {
        setsvalue2s(L, result, luaS_newlstr(L, svalue(string) + index, 1));
    }
    return 1;
}

static TValue* operand(CallInfo* ci, int index) {
    return ISK(index) ? &ci_func(ci)->p->k[INDEXK(index)] : ci->u.l.base + index;
}

static TValue* charged_operand(lua_State* L, int index) {
    TValue* value = operand(L->ci, index);
    charge_for_length(L, value);
    return value;
}

static Instruction take_next_instruction(CallInfo* ci) {
    ci->u.l.savedpc++;
    return mote_last_instruction(ci);
}

static void jump(lua_State* L, Instruction i) {
    if (GETARG_A(i) > 0) luaF_close(L, L->ci->u.l.base + GETARG_A(i) - 1);
    L->ci->u.l.savedpc += GETARG_sBx(i);
}

static void jump_if(lua_State* L, int condition) {
    const Instruction i = take_next_instruction(L->ci);
    if (condition) jump(L, i);
}

static int compare(lua_State* L, Instruction i) {
    const TValue* b = charged_operand(L, GETARG_B(i));
    const TValue* c = operand(L->ci, GETARG_C(i));
    if (GET_OPCODE(i) == OP_EQ) return equalobj(L, b, c);
    return GET_OPCODE(i) == OP_LT ? luaV_lessthan(L, b, c) : luaV_lessequal(L, b, c);
}

// Joins the registers from B up to `last`.
static inline void concatenate(lua_State* L, Instruction i, int last) {
    CallInfo* ci = L->ci;
    L->top = ci->u.l.base + last + 1;
    if (last > GETARG_B(i)) luaV_concat(L, last - GETARG_B(i) + 1);
    setobjs2s(L, ci->u.l.base + GETARG_A(i), charged_operand(L, GETARG_B(i)));
    L->top = ci->top;
}

static void new_table(lua_State* L, StkId a, Instruction i) {
    Table* table = luaH_new(L);
    sethvalue(L, a, table);
    if (GETARG_B(i) == 0 && GETARG_C(i) == 0) return;
    luaH_resize(L, table, luaO_fb2int(GETARG_B(i)), luaO_fb2int(GETARG_C(i)));
}

static void set_list(lua_State* L, StkId a, Instruction i, StkId open_end) {
    const int count = GETARG_B(i) != 0 ? GETARG_B(i) : (int)(open_end - a) - 1;
    const int batch = GETARG_C(i) != 0 ? GETARG_C(i) : GETARG_Ax(take_next_instruction(L->ci));
    const int before = (batch - 1) * LFIELDS_PER_FLUSH;
    if (!ttistable(a)) luaG_typeerror(L, a, "index");  // Only a forged state can have done this.
    Table* table = hvalue(a);
    if (before + count > table->sizearray) luaH_resizearray(L, table, before + count);
    for (int n = count; n > 0; --n) luaH_setint(L, table, before + n, a + n);
}

static void copy_varargs(lua_State* L, Instruction i) {
    CallInfo* ci = L->ci;
    const int given = (int)(ci->u.l.base - ci->func) - ci_func(ci)->p->numparams - 1;
    const int wanted = GETARG_B(i) != 0 ? GETARG_B(i) - 1 : given;
    luaD_checkstack(L, wanted);
    StkId a = ci->u.l.base + GETARG_A(i);
    for (int n = 0; n < wanted; ++n)
        setobjs2s(L, a + n, n < given ? ci->u.l.base - given + n : luaO_nilobject);
    if (GETARG_B(i) == 0) L->top = a + wanted;
    G(L)->shared.cycles -= wanted / VALUES_PER_CYCLE;
}

// Makes numbers of a loop's three operands, and has the step run again.
static void convert_loop_operands(lua_State* L, StkId a) {
    static const char* const roles[] = {"initial value", "limit", "step"};
    for (int n = 0; n < 3; ++n) {
        charge_for_length(L, a + n);
        if (luaV_tonumber(a + n, a + n) == NULL) luaG_runerror(L, "'for' %s must be a number", roles[n]);
    }
    L->ci->u.l.savedpc--;
}

// Gives a numeric loop's variable this value. Returns 0, doing nothing, if that is past the limit.
static int enters_loop(StkId a, int64_t value) {
    const int32_t limit = mote_number_in(a[1].bits);
    if (mote_number_in(a[2].bits) > 0 ? value > limit : value < limit) return 0;
    setnvalue(a, (int32_t)value);
    setnvalue(a + 3, (int32_t)value);
    return 1;
}

static void prepare_loop(lua_State* L, StkId a, Instruction i) {
    if (!ttisnumber(a) || !ttisnumber(a + 1) || !ttisnumber(a + 2)) {
        convert_loop_operands(L, a);
        return;
    }
    // This does the work of the step at the loop's end, and so pays for that too.
    G(L)->shared.cycles -= L->ci->u.l.savedpc[GETARG_sBx(i)].cycles;
    setobjs2s(L, a + 3, a);
    if (!enters_loop(a, nvalue(a))) L->ci->u.l.savedpc += GETARG_sBx(i) + 1;
}

// Calls a generic loop's iterator, and leaves its results for the next step to test.
static void call_iterator(lua_State* L, StkId a, Instruction i) {
    for (int n = 0; n < 3; ++n) setobjs2s(L, a + 3 + n, a + n);
    L->top = a + 6;
    luaD_call(L, a + 3, GETARG_C(i), 1);
    L->top = L->ci->top;
}

void mote_run_plain(lua_State* L) {
    CallInfo* ci = L->ci;
    LClosure* closure = ci_func(ci);
    const Instruction i = mote_last_instruction(ci);
    const OpCode op = GET_OPCODE(i);
    const int b = GETARG_B(i);
    const int c = GETARG_C(i);
    StkId a = ci->u.l.base + GETARG_A(i);
    StkId open_end = L->top;  // The end of the values, if the last step left a varying number.
    L->top = ci->top;

    switch (op) {
        case OP_MOVE: setobjs2s(L, a, operand(ci, b)); break;
        case OP_LOADK: setobj2s(L, a, &closure->p->k[GETARG_Bx(i)]); break;
        case OP_LOADBOOL:
            setbvalue(a, b);
            ci->u.l.savedpc += c;
            break;
        case OP_LOADNIL:
            for (int n = 0; n <= b; ++n) setnilvalue(a + n);
            break;
        case OP_GETUPVAL: setobj2s(L, a, closure->upvals[b]->v); break;
        case OP_SETUPVAL: setobj(L, closure->upvals[b]->v, a); break;
        case OP_NOT: setbvalue(a, l_isfalse(operand(ci, b))); break;
        case OP_LOADKX: setobj2s(L, a, &closure->p->k[GETARG_Ax(take_next_instruction(ci))]); break;
        case OP_GETTABUP: luaV_gettable(L, closure->upvals[b]->v, charged_operand(L, c), a); break;
        case OP_GETTABLE: luaV_gettable(L, operand(ci, b), charged_operand(L, c), a); break;
        case OP_SELF:
            setobjs2s(L, a + 1, operand(ci, b));
            luaV_gettable(L, operand(ci, b), operand(ci, c), a);
            break;
        case OP_SETTABUP:
            luaV_settable(L, closure->upvals[GETARG_A(i)]->v, charged_operand(L, b), operand(ci, c));
            break;
        case OP_SETTABLE: luaV_settable(L, a, charged_operand(L, b), operand(ci, c)); break;
        case OP_NEWTABLE: new_table(L, a, i); break;
        case OP_SETLIST: set_list(L, a, i, open_end); break;
        case OP_LEN: luaV_objlen(L, a, operand(ci, b)); break;
        case OP_CONCAT: concatenate(L, i, c); break;
        case OP_CLOSURE:
            luaV_closure(L, closure->p->p[GETARG_Bx(i)], closure->upvals, ci->u.l.base, a);
            break;
        case OP_VARARG: copy_varargs(L, i); break;

        case OP_JMP: jump(L, i); break;
        case OP_EQ:
        case OP_LT:
        case OP_LE: jump_if(L, compare(L, i) == GETARG_A(i)); break;
        case OP_TEST: jump_if(L, l_isfalse(a) != c); break;
        case OP_TESTSET: {
            const int jumps = l_isfalse(operand(ci, b)) != c;
            if (jumps) setobjs2s(L, a, operand(ci, b));
            jump_if(L, jumps);
            break;
        }
        case OP_FORPREP: prepare_loop(L, a, i); break;
        case OP_FORLOOP:
            if (enters_loop(a, (int64_t)mote_number_in(a[0].bits) + mote_number_in(a[2].bits)))
                ci->u.l.savedpc += GETARG_sBx(i);
            break;
        case OP_TFORLOOP:
            if (ttisnil(a + 1)) break;
            setobjs2s(L, a, a + 1);
            ci->u.l.savedpc += GETARG_sBx(i);
            break;
        case OP_TFORCALL: call_iterator(L, a, i); break;

        default:  // All that is left is arithmetic. A unary operator gets its operand twice.
            luaV_arith(L, a, charged_operand(L, b), charged_operand(L, op < OP_UNM ? c : b),
                       (TMS)(op - OP_ADD + TM_ADD));
            break;
    }
    luaC_checkGC(L);
}

// Does what mote_run_plain had left to do when a pause came inside the metamethod or iterator that it
// called. That call has now returned, and any result is on top of the stack.
void mote_finish_plain(lua_State* L) {
    CallInfo* ci = L->ci;
    const Instruction i = mote_last_instruction(ci);
    const OpCode op = GET_OPCODE(i);
    if (op == OP_CONCAT) {
        StkId joined = L->top - 3;  // The result stands for the two operands below it.
        setobjs2s(L, joined, L->top - 1);
        concatenate(L, i, (int)(joined - ci->u.l.base));
    } else {
        const mote_Step* next = ci->u.l.savedpc;
        luaV_finishOp(L);
        // Lua leaves a comparison's jump to run as a step of its own, which would cost cycles.
        if (testTMode(op) && ci->u.l.savedpc == next) jump_if(L, 1);
    }
    luaC_checkGC(L);
}
