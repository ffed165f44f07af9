// An instruction, decoded once for the interpreter. Steps and instructions correspond one to one.
#pragma once

#include <stdint.h>

// Each handler covers the usual case of an instruction, for one shape of its operands: R is a register, N a
// number and K any constant, both held in the step. Every other case goes to PLAIN. A table's key is a name
// in FIELD, a register in INDEX, and a whole number in SLOT. PLAIN_CALL and PLAIN_RETURN go through Lua's own
// functions. Only tests choose them, to compare the other calls and returns with.
// clang-format off
#define MOTE_HANDLERS(X)                                                                            \
    X(PLAIN) X(MOVE) X(LOAD_K) X(LOAD_AND_SKIP) X(LOAD_NIL) X(GET_UPVALUE) X(SET_UPVALUE)           \
    X(GET_GLOBAL) X(GET_FIELD) X(GET_METHOD) X(GET_INDEX) X(GET_SLOT)                               \
    X(GET_UPVALUE_FIELD) X(GET_UPVALUE_INDEX)                                                       \
    X(SET_GLOBAL) X(SET_FIELD) X(SET_INDEX) X(SET_SLOT) X(SET_UPVALUE_FIELD) X(SET_UPVALUE_INDEX)   \
    X(NEW_TABLE) X(SET_LIST) X(CLOSURE)                                                             \
    X(ADD_RR) X(ADD_RN) X(ADD_NR) X(SUB_RR) X(SUB_RN) X(SUB_NR) X(MUL_RR) X(MUL_RN) X(MUL_NR)       \
    X(DIV_RR) X(DIV_RN) X(DIV_NR) X(MOD_RR) X(MOD_RN) X(MOD_NR) X(IDIV_RR) X(IDIV_RN) X(IDIV_NR)    \
    X(BAND_RR) X(BAND_RN) X(BAND_NR) X(BOR_RR) X(BOR_RN) X(BOR_NR) X(BXOR_RR) X(BXOR_RN) X(BXOR_NR) \
    X(SHL_RR) X(SHL_RN) X(SHL_NR) X(SHR_RR) X(SHR_RN) X(SHR_NR) X(LSHR_RR) X(LSHR_RN) X(LSHR_NR)    \
    X(DIV_BY_SHIFT) X(NEGATE) X(NOT) X(LENGTH) X(PEEK)                                              \
    X(JUMP) X(IF_TRUE) X(IF_FALSE) X(TEST_SET) X(EQUAL_RR) X(EQUAL_RK) X(UNEQUAL_RK)                \
    X(LESS_RR) X(LESS_RN) X(LESS_NR) X(LESS_EQUAL_RR) X(LESS_EQUAL_RN) X(LESS_EQUAL_NR)             \
    X(FOR_PREPARE) X(FOR_LOOP) X(ITERATE) X(ITERATE_LOOP)                                           \
    X(PLAIN_CALL) X(CALL) X(CALL_OPEN) X(TAIL_CALL) X(PLAIN_RETURN) X(RETURN) X(RETURN_ONE) X(RETURN_NONE)
// clang-format on

#define MOTE_HANDLER_NAME(name) DO_##name,
enum mote_Handler { MOTE_HANDLERS(MOTE_HANDLER_NAME) };

// This bit of a step's `handler` has the step shown to coverage, any observer and the overflow trap first.
enum { MOTE_WATCHED = 128 };

// In an operand that may be either, this bit says that it is a constant and not a register.
enum { MOTE_CONSTANT = 1 };

typedef struct mote_Step {
    uint8_t handler;
    uint8_t cycles;
    // Mostly as in the instruction, but registers and constants are offsets in bytes. For a field, `c` says
    // where it was last found: an offset into the table's nodes, counted in values.
    uint16_t a, b, c;
    union {
        uint64_t constant;  // A packed value: an operand, or a table's key.
        int32_t jump;       // In bytes, from this step.
    };
} mote_Step;
