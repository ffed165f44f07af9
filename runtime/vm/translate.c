// Turns a compiled function into steps: picks each instruction's handler, and works out its cost.
#define LUA_CORE

#include "lmem.h"
#include "runtime/vm/vm.h"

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
static int by_shape(mote_Step* step, const Proto* p, Instruction i, int handler_rr) {
    const int b = GETARG_B(i);
    const int c = GETARG_C(i);
    if (!ISK(b) && !ISK(c)) return handler_rr;
    const TValue* number = constant(p, ISK(c) ? c : b);
    if ((ISK(b) && ISK(c)) || !ttisnumber(number)) return DO_PLAIN;
    step->number = nvalue(number);
    step->b = offset(ISK(c) ? b : c);
    return handler_rr + (ISK(c) ? 1 : 2);
}

// A remainder is never negative, so `x % 8` can run as a bit mask, as can any other power of two.
static int remainder_of(mote_Step* step, const Proto* p, Instruction i) {
    const int handler = by_shape(step, p, i, DO_MOD_RR);
    if (handler != DO_MOD_RN || step->number <= 0 || (step->number & (step->number - 1)) != 0) return handler;
    --step->number;
    return DO_BAND_RN;
}

// Chooses among a table access's handlers, by whether its key is a name, a register or another constant.
static int by_key(mote_Step* step, const Proto* p, int key, int for_name, int for_register, int for_number) {
    const TValue* value = constant(p, key);
    step->c = ISK(key) ? 0 : offset(key);
    if (!ISK(key)) return for_register;
    if (ttisshrstring(value)) {
        step->name = rawtsvalue(value);
        return for_name;
    }
    step->constant = value;
    return for_number;
}

static int equality(mote_Step* step, const Proto* p, Instruction i) {
    const int b = GETARG_B(i);
    const int c = GETARG_C(i);
    if (!ISK(b) && !ISK(c)) return DO_EQUAL_RR;
    const int known = ISK(c) ? c : b;
    if ((ISK(b) && ISK(c)) || ttislngstring(constant(p, known))) return DO_PLAIN;
    step->b = offset(ISK(c) ? b : c);
    step->c = offset(INDEXK(known));
    if (!ttisnumber(constant(p, known))) return DO_EQUAL_RK;
    step->number = nvalue(constant(p, known));
    return DO_EQUAL_RN;
}

// A test and the jump after it run as one step.
static int test(mote_Step* step, const Proto* p, Instruction i, Instruction jump) {
    if (GETARG_A(jump) != 0) return DO_PLAIN;  // The jump also closes upvalues.
    step->jump = (GETARG_sBx(jump) + 2) * (int)sizeof(mote_Step);
    if (GET_OPCODE(i) == OP_TEST || GET_OPCODE(i) == OP_TESTSET) {
        step->c = GETARG_C(i);
        return GET_OPCODE(i) == OP_TEST ? DO_TEST : DO_TEST_SET;
    }
    step->a = GETARG_A(i);
    if (GET_OPCODE(i) == OP_EQ) return equality(step, p, i);
    return by_shape(step, p, i, GET_OPCODE(i) == OP_LT ? DO_LESS_RR : DO_LESS_EQUAL_RR);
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

static int choose_handler(mote_Step* step, const Proto* p, const Instruction* code) {
    const Instruction i = code[0];
    switch (GET_OPCODE(i)) {
        case OP_MOVE: return DO_MOVE;
        case OP_LOADK:
            if (ttisnumber(&p->k[GETARG_Bx(i)])) {
                step->number = nvalue(&p->k[GETARG_Bx(i)]);
                return DO_LOAD_N;
            }
            step->constant = &p->k[GETARG_Bx(i)];
            return DO_LOAD_K;
        case OP_LOADBOOL: return unscaled(step, i, DO_LOAD_BOOL);
        case OP_LOADNIL: return unscaled(step, i, DO_LOAD_NIL);
        case OP_GETUPVAL: return unscaled(step, i, DO_GET_UPVALUE);
        case OP_SETUPVAL: return unscaled(step, i, DO_SET_UPVALUE);

        case OP_GETTABUP:
            step->b = GETARG_B(i);
            return by_key(step, p, GETARG_C(i), DO_GET_GLOBAL, DO_GET_UPVALUE_INDEX, DO_PLAIN);
        case OP_GETTABLE: return by_key(step, p, GETARG_C(i), DO_GET_FIELD, DO_GET_INDEX, DO_GET_SLOT);
        case OP_SELF: return by_key(step, p, GETARG_C(i), DO_GET_METHOD, DO_PLAIN, DO_PLAIN);
        case OP_SETTABUP:
            step->a = GETARG_A(i);
            step->b = register_or_constant(GETARG_C(i));
            return by_key(step, p, GETARG_B(i), DO_SET_GLOBAL, DO_SET_UPVALUE_INDEX, DO_PLAIN);
        case OP_SETTABLE:
            step->b = register_or_constant(GETARG_C(i));
            return by_key(step, p, GETARG_B(i), DO_SET_FIELD, DO_SET_INDEX, DO_SET_SLOT);

        case OP_ADD: return by_shape(step, p, i, DO_ADD_RR);
        case OP_SUB: return by_shape(step, p, i, DO_SUB_RR);
        case OP_MUL: return by_shape(step, p, i, DO_MUL_RR);
        case OP_DIV: return by_shape(step, p, i, DO_DIV_RR);
        case OP_MOD: return remainder_of(step, p, i);
        case OP_IDIV: return by_shape(step, p, i, DO_IDIV_RR);
        case OP_BAND: return by_shape(step, p, i, DO_BAND_RR);
        case OP_BOR: return by_shape(step, p, i, DO_BOR_RR);
        case OP_BXOR: return by_shape(step, p, i, DO_BXOR_RR);
        case OP_SHL: return by_shape(step, p, i, DO_SHL_RR);
        case OP_SHR: return by_shape(step, p, i, DO_SHR_RR);
        case OP_LSHR: return by_shape(step, p, i, DO_LSHR_RR);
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

void mote_translate(lua_State* L, Proto* function) {
    function->steps = luaM_newvector(L, function->sizecode, mote_Step);
    for (int pc = 0; pc < function->sizecode; ++pc) {
        const Instruction i = function->code[pc];
        mote_Step step = {.cycles = cycles_of(GET_OPCODE(i)),
                          .a = offset(GETARG_A(i)),
                          .b = offset(GETARG_B(i)),
                          .c = offset(GETARG_C(i))};
        step.handler = choose_handler(&step, function, &function->code[pc]);
        if (G(L)->shared.before_step != NULL) step.handler |= MOTE_WATCHED;
        function->steps[pc] = step;
    }
    if (G(L)->shared.watch != NULL) mote_count_steps(L, function);
}
