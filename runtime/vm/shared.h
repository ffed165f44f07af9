// What the interpreter and the program that embeds it both see. It needs none of Lua's own headers.
#pragma once

#include <stdint.h>

struct lua_State;
struct lua_TValue;
struct Proto;

// Arithmetic whose result does not fit in a number; see overflow.c.
typedef struct mote_Overflow {
    char sign;  // The operator as it is written, or MOTE_NEGATION. It is 0 if there has been no overflow.
    int32_t left, right;
    int32_t line;
} mote_Overflow;

enum { MOTE_NEGATION = 'n' };

// The budget, the heap's totals and the host's callbacks. There is one for each Lua state.
// It lives in the heap, so a snapshot includes it.
typedef struct mote_Shared {
    int32_t cycles;         // Left in the budget. At zero or below, the running code is suspended.
    int32_t system_cycles;  // The part of what was spent that builtins charged.
    int32_t banked_cycles;  // Set aside unspent, so that `cycles` is zero and the cart is suspended early.
    int32_t pinned;         // How many running coroutines were resumed by code that cannot yield.

    int32_t stepping;    // 0 in an ordinary run, or else the flags below.
    int64_t steps_left;  // Until a pause, under MOTE_COUNTING. It goes below zero where none is possible.

    // Under MOTE_COUNTING, this is asked before each step whether to pause there, if it is set.
    int (*probe)(void* prober, struct lua_State* thread, int can_pause);
    void* prober;

    uint32_t collections;  // How many there have been. No cart can see it.
    int32_t live_bytes;    // What survived the last collection, at the console's sizes.
    int32_t allowance;     // How much may be allocated between that collection and the next.
    int32_t byte_limit;
    int32_t builtin_bytes;  // What was live before the cart began.

    int32_t first_line;  // The number of the next chunk's first line.
    int32_t unread;      // How many bytes of the chunk follow the start of the last token read.

    void* texts;     // The host's ChunkTexts.
    int32_t chunks;  // How many chunks have been compiled.

    const struct lua_TValue* held;  // Values that the host keeps alive, which do not count as the cart's.
    int32_t held_count;

    // For coverage. If set, this is called for each function that is compiled, and returns one counter for
    // each of its steps, or NULL. `lines` has each step's line less `first_line`, or 0 if not counted.
    uint32_t* (*watch)(void* watcher, const int* lines, const uint32_t* code, int count);
    void* watcher;

    // If set when a function is compiled, this is called before each of its steps, with `cycles` up to date.
    void (*before_step)(void* observer, struct lua_State* thread);
    void* observer;

    void* host;                                          // What Call::host gives to builtins.
    int32_t (*peek)(void* host, int address, int size);  // For the operators @, % and $.

    int32_t traps_overflow;  // It must be set before the cart's code is compiled.
    mote_Overflow overflow;  // The one that has stopped this run.
    // Under that, this is told of each overflow among constants, which comes just before instruction `pc`.
    void (*note_folding)(void* folder, struct Proto* function, int pc, const mote_Overflow* overflow);
    void* folder;
} mote_Shared;

enum {
    MOTE_COUNTING = 1,     // Count down `steps_left`.
    MOTE_AFTER_PAUSE = 2,  // Take the next step without testing the budget first.
};

// The iterators that the interpreter knows, and whose usual steps it takes by itself (iterate.h).
enum mote_Shortcut { MOTE_NO_SHORTCUT, MOTE_ALL, MOTE_PAIRS, MOTE_IPAIRS };

// A quick builtin: one that is called with no Lua call frame, or CallInfo.
// It leaves its results from `arguments[-1]` on, where there is room for MOTE_QUICK_RESULTS. It returns how
// many they are, or else one of the requests below.
typedef int (*mote_Quick)(struct lua_State* thread, mote_Shared* shared, struct lua_TValue* arguments,
                          int count);

enum {
    MOTE_QUICK_RESULTS = 5,

    MOTE_REDIRECT = -1,    // Call the function now in `arguments[-1]`, with the same arguments.
    MOTE_AGAIN = -2,       // Suspend, and make the same call on resuming.
    MOTE_RAISE = -3,       // Raise the value in `arguments[-1]` as it is.
    MOTE_RAISE_HERE = -4,  // Raise the string in `arguments[-1]`, with the caller's line before it.
    MOTE_OUT_OF_MEMORY = -5,
};
