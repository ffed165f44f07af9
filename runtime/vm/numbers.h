// The part of luaconf.h that says what a number is: the raw bits of a 16.16 value.
#pragma once

#include "runtime/machine/fixed_point.h"

#define LUA_NUMBER int32_t
#define LUAI_UACNUMBER int32_t
#define LUAI_MAXNUMBER2STR FIX_TEXT_SIZE
#define MOTE_MAX_INDEX 32767

#define lua_number2str(text, n) fix_to_text(text, n)
#define lua_number2int(i, n) ((i) = (n) >> 16)
#define lua_number2integer(i, n) ((i) = (n) >> 16)
#define lua_number2unsigned(i, n) ((i) = (lua_Unsigned)((n) >> 16))
#define lua_unsigned2number(u) fix_from_int(u)
#define luai_hashnum(i, n) ((i) = (n))

#define luai_numadd(L, a, b) fix_add(a, b)
#define luai_numsub(L, a, b) fix_sub(a, b)
#define luai_nummul(L, a, b) fix_mul(a, b)
#define luai_numdiv(L, a, b) fix_div(a, b)
#define luai_nummod(L, a, b) fix_mod(a, b)
#define luai_numpow(L, a, b) fix_pow(a, b)
#define luai_numunm(L, a) fix_sub(0, a)
#define luai_numeq(a, b) ((a) == (b))
#define luai_numlt(L, a, b) ((a) < (b))
#define luai_numle(L, a, b) ((a) <= (b))
#define luai_numisnan(L, a) 0
