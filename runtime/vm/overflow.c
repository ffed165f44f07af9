// --trap-overflow: stops a cart at arithmetic whose true result lies outside the range of 16.16.
//
// The steps that could overflow are marked MOTE_WATCHED, as coverage's are. So they keep their handlers and
// their costs, and a run without the trap has no test to make. The stop is a suspension, and not an error of
// Lua's, so that neither pcall nor coresume can catch it. Script::resume then reports it as a failure.
#define LUA_CORE

#include <string.h>

#include "lvm.h"
#include "runtime/vm/vm.h"

static int fits(int64_t value) {
    return value >= INT32_MIN && value <= INT32_MAX;
}

// Carts divide by zero on purpose, to get the largest number.
static int quotient_overflows(int32_t a, int32_t b) {
    return b != 0 && !fits((int64_t)a * FIX_ONE / b);
}

// This follows fix_pow, whose last square is never used and so may wrap.
static int power_overflows(int32_t base, int32_t exponent) {
    if (exponent < 0 && base == 0) return 0;
    if (exponent <= -FIX_ONE && quotient_overflows(FIX_ONE, base)) return 1;
    if (exponent < 0) base = fix_div(FIX_ONE, base);
    const uint32_t size = exponent < 0 ? -(uint32_t)exponent : (uint32_t)exponent;
    int64_t result = FIX_ONE;
    int64_t square = base;
    for (uint32_t whole = size >> 16; whole != 0; whole >>= 1, square = square * square >> 16) {
        if (!fits(square)) return 1;
        if ((whole & 1) != 0) result = result * square >> 16;
        if (!fits(result)) return 1;
    }
    return !fits(result * fix_pow(base, (int32_t)(size & 0xffff)) >> 16);
}

// The operator that an instruction applies, as it is written, or 0 if it cannot overflow.
static char sign_of(OpCode op) {
    switch (op) {
        case OP_ADD: return '+';
        case OP_SUB: return '-';
        case OP_MUL: return '*';
        case OP_DIV: return '/';
        case OP_IDIV: return '\\';
        case OP_POW: return '^';
        case OP_UNM: return MOTE_NEGATION;
        default: return 0;
    }
}

static int overflows(char sign, int32_t a, int32_t b) {
    switch (sign) {
        case '+': return !fits((int64_t)a + b);
        case '-': return !fits((int64_t)a - b);
        case '*': return !fits((int64_t)a * b >> 16);
        case '/':
        case '\\': return quotient_overflows(a, b);
        case '^': return power_overflows(a, b);
        case MOTE_NEGATION: return a == INT32_MIN;
        default: return 0;
    }
}

// Builtins that are written in Lua are not the cart's to mend.
static int is_trapped(const lua_State* L, const TString* source) {
    return G(L)->shared.traps_overflow && strcmp(getstr(source), "=cart") == 0;
}

int mote_may_overflow(const lua_State* L, const Proto* function, Instruction i) {
    return sign_of(GET_OPCODE(i)) != 0 && is_trapped(L, function->source);
}

// The compiler folds the constants all the same, since a state depends on the instructions that it gives.
// Negation is left out, because that is how -32768 is written.
void mote_note_folding(lua_State* L, Proto* function, int pc, OpCode op, lua_Number a, lua_Number b) {
    const mote_Shared* shared = &G(L)->shared;
    if (op == OP_UNM || !is_trapped(L, function->source) || !overflows(sign_of(op), a, b)) return;
    const mote_Overflow overflow = {.sign = sign_of(op), .left = a, .right = b};
    shared->note_folding(shared->folder, function, pc, &overflow);
}

// The step never runs, so its operands can hold the overflow. No other step costs nothing.
void mote_trap_step(Proto* function, int pc, const mote_Overflow* overflow) {
    if (function->steps[pc].cycles == 0) return;
    function->steps[pc] = (mote_Step){
        .handler = DO_PLAIN | MOTE_WATCHED,
        .a = (uint16_t)overflow->sign,
        .constant = (uint64_t)(uint32_t)overflow->left << 32 | (uint32_t)overflow->right,
    };
}

static int read_operand(const CallInfo* ci, int operand, int32_t* number) {
    TValue converted;
    const TValue* value = ISK(operand) ? &ci_func(ci)->p->k[INDEXK(operand)] : ci->u.l.base + operand;
    value = luaV_tonumber(value, &converted);
    if (value != NULL) *number = nvalue(value);
    return value != NULL;
}

static int finds_overflow(const CallInfo* ci, mote_Overflow* found) {
    const mote_Step* step = ci->u.l.savedpc - 1;
    if (step->cycles == 0) {
        found->sign = (char)step->a;
        found->left = (int32_t)(step->constant >> 32);
        found->right = (int32_t)step->constant;
        return 1;
    }
    const Instruction i = mote_last_instruction(ci);
    found->sign = sign_of(GET_OPCODE(i));
    return found->sign != 0 && read_operand(ci, GETARG_B(i), &found->left) &&
           (found->sign == MOTE_NEGATION || read_operand(ci, GETARG_C(i), &found->right)) &&
           overflows(found->sign, found->left, found->right);
}

void mote_check_overflow(lua_State* L) {
    CallInfo* ci = L->ci;
    const Proto* function = ci_func(ci)->p;
    mote_Overflow found = {0};
    if (!finds_overflow(ci, &found) || !is_trapped(L, function->source)) return;

    mote_Shared* shared = &G(L)->shared;
    found.line = function->lineinfo[pcRel(ci->u.l.savedpc, function)];
    if (shared->overflow.sign == 0) shared->overflow = found;
    L->top = ci->top;
    if (mote_can_suspend(L)) {
        --ci->u.l.savedpc;
        mote_suspend(L);
    }
    // If the cart catches this, it is suspended as soon as it can be.
    shared->banked_cycles += shared->cycles;
    shared->cycles = 0;
    luaG_runerror(L, "overflow");
}
