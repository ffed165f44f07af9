// Turns a compiled function into steps: picks each instruction's handler, and works out its cost.
#define LUA_CORE

#include "lmem.h"
#include "runtime/vm/lookup.h"

static uint8_t cycles_of(OpCode op) {
    switch (op) {
        case OP_MOVE:
        case OP_LOADK:
        case OP_LOADKX:
        case OP_LOADBOOL:
        case OP_LOADNIL:
        case OP_ADD:
        case OP_SUB: return 1;
        case OP_CONCAT: return 6;
        default: return op >= OP_BAND && op <= OP_PEEK4 ? 1 : 2;
    }
}

// The place of a register or a constant, in bytes.
static uint16_t offset(int index) {
    return (uint16_t)(index * sizeof(TValue));
}

static uint16_t register_or_constant(int operand) {
    return ISK(operand) ? offset(INDEXK(operand)) | MOTE_CONSTANT : offset(operand);
}

static const TValue* constant(const Proto* p, int operand) {
    return ISK(operand) ? &p->k[INDEXK(operand)] : luaO_nilobject;
}

// Chooses among an operator's handlers RR, RN and NR, which are numbered in a row. If only one operand is a
// register, it goes in `b`.
static int by_shape(mote_Step* step, const Proto* p, int left, int right, int handler_rr) {
    step->b = offset(ISK(left) ? right : left);
    step->c = offset(right);
    if (!ISK(left) && !ISK(right)) return handler_rr;
    const TValue* number = constant(p, ISK(right) ? right : left);
    if ((ISK(left) && ISK(right)) || !ttisnumber(number)) return DO_PLAIN;
    step->constant = number->bits;
    return handler_rr + (ISK(right) ? 1 : 2);
}

static int arithmetic(mote_Step* step, const Proto* p, Instruction i, int handler_rr) {
    return by_shape(step, p, GETARG_B(i), GETARG_C(i), handler_rr);
}

static int is_power_of_two(int32_t number) {
    return number > 0 && (number & (number - 1)) == 0;
}

// A remainder is never negative, so `x % 8` can run as a bit mask, as can any other power of two.
static int remainder_of(mote_Step* step, const Proto* p, Instruction i) {
    const int handler = arithmetic(step, p, i, DO_MOD_RR);
    const int32_t divisor = mote_number_in(step->constant);
    if (handler != DO_MOD_RN || !is_power_of_two(divisor)) return handler;
    step->constant = mote_pack_number(divisor - 1, LUA_TNUMBER);
    return DO_BAND_RN;
}

// `x / 8` runs as a shift by `c` places, after a negative x has had the constant added to round it towards 0.
static int quotient_of(mote_Step* step, const Proto* p, Instruction i) {
    const int handler = arithmetic(step, p, i, DO_DIV_RR);
    const int32_t divisor = mote_number_in(step->constant);
    if (handler != DO_DIV_RN || !is_power_of_two(divisor) || divisor < FIX_ONE) return handler;
    step->c = __builtin_ctz(divisor >> 16);
    step->constant = mote_pack_number((divisor >> 16) - 1, LUA_TNUMBER);
    return DO_DIV_BY_SHIFT;
}

// Chooses among a table access's handlers, by whether its key is a name, a register or another constant. For
// the last, `c` is the key's place in an array, or else more than any array has.
static int by_key(mote_Step* step, const Proto* p, int key, int for_name, int for_register, int for_slot) {
    const TValue* value = constant(p, key);
    step->c = ISK(key) ? 0 : offset(key);
    step->constant = value->bits;
    if (!ISK(key)) return for_register;
    if (ttisshrstring(value)) return for_name;
    step->c = ttisnumber(value) && array_place(value) < UINT16_MAX ? array_place(value) : UINT16_MAX;
    return for_slot;
}

static int equality(mote_Step* step, const Proto* p, Instruction i) {
    const int b = GETARG_B(i);
    const int c = GETARG_C(i);
    step->a = GETARG_A(i);
    if (!ISK(b) && !ISK(c)) return DO_EQUAL_RR;
    const TValue* known = constant(p, ISK(c) ? c : b);
    if ((ISK(b) && ISK(c)) || ttislngstring(known)) return DO_PLAIN;
    step->b = offset(ISK(c) ? b : c);
    step->constant = known->bits;
    return GETARG_A(i) ? DO_EQUAL_RK : DO_UNEQUAL_RK;
}

// A test and the jump after it run as one step. Among numbers, `not (a < b)` is `b <= a`.
static int test(mote_Step* step, const Proto* p, Instruction i, Instruction jump) {
    if (GETARG_A(jump) != 0) return DO_PLAIN;  // The jump also closes upvalues.
    if (GET_OPCODE(i) == OP_TEST) return GETARG_C(i) ? DO_IF_TRUE : DO_IF_FALSE;
    if (GET_OPCODE(i) == OP_TESTSET) {
        step->c = GETARG_C(i);
        return DO_TEST_SET;
    }
    if (GET_OPCODE(i) == OP_EQ) return equality(step, p, i);
    const int is_strict = GET_OPCODE(i) == OP_LT;
    if (GETARG_A(i)) return arithmetic(step, p, i, is_strict ? DO_LESS_RR : DO_LESS_EQUAL_RR);
    return by_shape(step, p, GETARG_C(i), GETARG_B(i), is_strict ? DO_LESS_EQUAL_RR : DO_LESS_RR);
}

// Keeps B and C as they are, for an instruction in which they are counts or flags and not registers.
static int unscaled(mote_Step* step, Instruction i, int handler) {
    step->b = GETARG_B(i);
    step->c = GETARG_C(i);
    return handler;
}

static int jumping(mote_Step* step, Instruction i, int handler) {
    step->jump = (GETARG_sBx(i) + 1) * (int)sizeof(mote_Step);
    return handler;
}

// A table that is small enough is made in one block. `b` is the size of its array, and `c` of its hash part.
static int new_table(mote_Step* step, Instruction i) {
    enum { LARGEST = 16 };
    if (GETARG_B(i) > luaO_int2fb(LARGEST) || GETARG_C(i) > luaO_int2fb(LARGEST)) return DO_PLAIN;
    step->b = luaO_fb2int(GETARG_B(i));
    step->c = GETARG_C(i) != 0 ? 1 << luaO_ceillog2(luaO_fb2int(GETARG_C(i))) : 0;
    return DO_NEW_TABLE;
}

// `globals` is the number of the upvalue that is known to hold the table of globals, or -1.
static int choose_handler(mote_Step* step, const Proto* p, const Instruction* code, int globals) {
    const Instruction i = code[0];
    switch (GET_OPCODE(i)) {
        case OP_MOVE: return DO_MOVE;
        case OP_LOADK: step->constant = p->k[GETARG_Bx(i)].bits; return DO_LOAD_K;
        case OP_LOADBOOL: {
            TValue truth;
            setbvalue(&truth, GETARG_B(i));
            step->constant = truth.bits;
            return GETARG_C(i) ? DO_LOAD_AND_SKIP : DO_LOAD_K;
        }
        case OP_LOADNIL: return unscaled(step, i, DO_LOAD_NIL);
        case OP_GETUPVAL: return unscaled(step, i, DO_GET_UPVALUE);
        case OP_SETUPVAL: return unscaled(step, i, DO_SET_UPVALUE);

        case OP_GETTABUP:
            step->b = GETARG_B(i);
            return by_key(step, p, GETARG_C(i), GETARG_B(i) == globals ? DO_GET_GLOBAL : DO_GET_UPVALUE_FIELD,
                          DO_GET_UPVALUE_INDEX, DO_PLAIN);
        case OP_GETTABLE: return by_key(step, p, GETARG_C(i), DO_GET_FIELD, DO_GET_INDEX, DO_GET_SLOT);
        case OP_SELF: return by_key(step, p, GETARG_C(i), DO_GET_METHOD, DO_PLAIN, DO_PLAIN);
        case OP_SETTABUP:
            step->a = GETARG_A(i);
            step->b = register_or_constant(GETARG_C(i));
            return by_key(step, p, GETARG_B(i), GETARG_A(i) == globals ? DO_SET_GLOBAL : DO_SET_UPVALUE_FIELD,
                          DO_SET_UPVALUE_INDEX, DO_PLAIN);
        case OP_SETTABLE:
            step->b = register_or_constant(GETARG_C(i));
            return by_key(step, p, GETARG_B(i), DO_SET_FIELD, DO_SET_INDEX, DO_SET_SLOT);

        case OP_NEWTABLE: return new_table(step, i);
        case OP_SETLIST:
            return GETARG_B(i) != 0 && GETARG_C(i) == 1 ? unscaled(step, i, DO_SET_LIST) : DO_PLAIN;
        case OP_CLOSURE: return DO_CLOSURE;
        case OP_ADD: return arithmetic(step, p, i, DO_ADD_RR);
        case OP_SUB: return arithmetic(step, p, i, DO_SUB_RR);
        case OP_MUL: return arithmetic(step, p, i, DO_MUL_RR);
        case OP_DIV: return quotient_of(step, p, i);
        case OP_MOD: return remainder_of(step, p, i);
        case OP_IDIV: return arithmetic(step, p, i, DO_IDIV_RR);
        case OP_BAND: return arithmetic(step, p, i, DO_BAND_RR);
        case OP_BOR: return arithmetic(step, p, i, DO_BOR_RR);
        case OP_BXOR: return arithmetic(step, p, i, DO_BXOR_RR);
        case OP_SHL: return arithmetic(step, p, i, DO_SHL_RR);
        case OP_SHR: return arithmetic(step, p, i, DO_SHR_RR);
        case OP_LSHR: return arithmetic(step, p, i, DO_LSHR_RR);
        case OP_UNM: return DO_NEGATE;
        case OP_NOT: return DO_NOT;
        case OP_LEN: return DO_LENGTH;
        case OP_PEEK:
        case OP_PEEK2:
        case OP_PEEK4: step->c = 1 << (GET_OPCODE(i) - OP_PEEK); return DO_PEEK;

        case OP_JMP: return GETARG_A(i) == 0 ? jumping(step, i, DO_JUMP) : DO_PLAIN;
        case OP_EQ:
        case OP_LT:
        case OP_LE:
        case OP_TEST:
        case OP_TESTSET: return test(step, p, i, code[1]);
        case OP_FORPREP: return jumping(step, i, DO_FOR_PREPARE);
        case OP_FORLOOP: return jumping(step, i, DO_FOR_LOOP);
        case OP_TFORCALL: return unscaled(step, i, DO_ITERATE);
        case OP_TFORLOOP: return jumping(step, i, DO_ITERATE_LOOP);

        case OP_CALL: return unscaled(step, i, GETARG_B(i) != 0 ? DO_CALL : DO_CALL_OPEN);
        case OP_TAILCALL: return unscaled(step, i, DO_TAIL_CALL);
        case OP_RETURN:
            if (p->sizep > 0 || GETARG_B(i) == 0 || GETARG_B(i) > 2) return unscaled(step, i, DO_RETURN);
            return unscaled(step, i, GETARG_B(i) == 2 ? DO_RETURN_ONE : DO_RETURN_NONE);
        default: return DO_PLAIN;
    }
}

// The number that one of a function's upvalues has in a function inside it, or -1.
static int inherited(const Proto* inner, int upvalue) {
    for (int n = 0; n < inner->sizeupvalues; ++n) {
        if (!inner->upvalues[n].instack && inner->upvalues[n].idx == upvalue) return n;
    }
    return -1;
}

static int assigns_to(const Proto* function, int upvalue) {
    if (upvalue < 0) return 0;
    for (int pc = 0; pc < function->sizecode; ++pc) {
        const Instruction i = function->code[pc];
        if (GET_OPCODE(i) == OP_SETUPVAL && GETARG_B(i) == upvalue) return 1;
    }
    for (int n = 0; n < function->sizep; ++n) {
        if (assigns_to(function->p[n], inherited(function->p[n], upvalue))) return 1;
    }
    return 0;
}

static void translate(lua_State* L, Proto* function, int globals) {
    for (int n = 0; n < function->sizep; ++n)
        translate(L, function->p[n], inherited(function->p[n], globals));
    function->steps = luaM_newvector(L, function->sizecode, mote_Step);
    for (int pc = 0; pc < function->sizecode; ++pc) {
        const Instruction i = function->code[pc];
        mote_Step step = {.cycles = cycles_of(GET_OPCODE(i)),
                          .a = offset(GETARG_A(i)),
                          .b = offset(GETARG_B(i)),
                          .c = offset(GETARG_C(i))};
        step.handler = choose_handler(&step, function, &function->code[pc], globals);
        if (G(L)->shared.before_step != NULL || mote_may_overflow(L, function, i))
            step.handler |= MOTE_WATCHED;
        function->steps[pc] = step;
    }
    if (G(L)->shared.watch != NULL) mote_count_steps(L, function);
}

// A chunk's one upvalue is _ENV. Unless the code assigns to that, it is the table of globals for good.
void mote_translate(lua_State* L, Proto* chunk) {
    translate(L, chunk, assigns_to(chunk, 0) ? -1 : 0);
}
