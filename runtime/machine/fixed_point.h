// The console's arithmetic on raw 16.16 values. It is plain C so that Lua's VM and Fixed share one copy.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FIX_ONE = 0x10000, FIX_TEXT_SIZE = 16 };

static inline int32_t fix_from_int(int64_t whole) {
    return (int32_t)((uint32_t)whole << 16);
}

static inline int32_t fix_add(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int32_t fix_sub(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

static inline int32_t fix_mul(int32_t a, int32_t b) {
    return (int32_t)(((int64_t)a * b) >> 16);
}

// Unlike the other operations, division saturates.
static inline int32_t fix_div(int32_t a, int32_t b) {
    if (b == 0) return a >= 0 ? INT32_MAX : -INT32_MAX;
    if (b > 0 && (b & 0xffff) == 0) return a / (b >> 16);  // A whole divisor needs no 64-bit division.
    const int64_t quotient = (int64_t)a * FIX_ONE / b;
    if (quotient > INT32_MAX) return INT32_MAX;
    return quotient < -INT32_MAX ? -INT32_MAX : (int32_t)quotient;
}

static inline int32_t fix_floor(int32_t a) {
    return a & ~0xffff;
}

static inline int32_t fix_idiv(int32_t a, int32_t b) {
    return fix_floor(fix_div(a, b));
}

// The remainder is never negative, whatever the signs.
static inline int32_t fix_mod(int32_t a, int32_t b) {
    if (b == 0) return 0;
    if (b == INT32_MIN) return a & INT32_MAX;
    const int32_t size = b < 0 ? -b : b;
    const int32_t rest = a % size;
    return rest < 0 ? rest + size : rest;
}

// Shifts left by a whole number of places, or right, filling with zeros, by a negative one.
static inline int32_t fix_shift(int32_t a, int places) {
    if (places >= 32 || places <= -32) return 0;
    return (int32_t)(places >= 0 ? (uint32_t)a << places : (uint32_t)a >> -places);
}

static inline int32_t fix_shl(int32_t a, int32_t count) {
    return fix_shift(a, count >> 16);
}

static inline int32_t fix_lshr(int32_t a, int32_t count) {
    return fix_shift(a, -(count >> 16));
}

static inline int32_t fix_shr(int32_t a, int32_t count) {
    const int places = count >> 16;
    if (places < 0) return fix_shift(a, -places);
    return a >> (places > 31 ? 31 : places);
}

static inline int32_t fix_rotl(int32_t a, int32_t count) {
    const int places = (count >> 16) & 31;
    return (int32_t)((uint32_t)a << places | (uint32_t)a >> (-places & 31));
}

static inline int32_t fix_rotr(int32_t a, int32_t count) {
    return fix_rotl(a, fix_from_int(-(count >> 16)));
}

int32_t fix_sqrt(int32_t a);
int32_t fix_pow(int32_t base, int32_t exponent);

// Writes at most four decimals and a final zero into FIX_TEXT_SIZE bytes. Returns the length.
int fix_to_text(char* text, int32_t a);

// Reads a decimal, hex or binary number with blanks around it. Returns 0 if the text is anything else.
int fix_from_text(const char* text, size_t length, int32_t* result);

#ifdef __cplusplus
}
#endif
