// Turns on Lua's own assertions where MOTE_LUA_ASSERTS is defined, as it is in the sanitised build.
// llimits.h includes this. It does not use <assert.h>, so that NDEBUG cannot turn them off again.
#pragma once

#ifdef MOTE_LUA_ASSERTS
#include <stdio.h>
#include <stdlib.h>

__attribute__((noreturn, cold)) static inline void mote_assertion_failed(const char* file, int line,
                                                                         const char* condition) {
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}

#define lua_assert(condition) ((condition) ? (void)0 : mote_assertion_failed(__FILE__, __LINE__, #condition))
#endif
