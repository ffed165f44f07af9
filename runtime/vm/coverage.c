// Chooses the steps that coverage counts: the first of each line, and the first on each side of a branch.
#define LUA_CORE

#include "lmem.h"
#include "runtime/vm/vm.h"

// The compiler adds these by itself, and puts them on lines such as `end` that hold no code.
static int is_bookkeeping(const Proto* p, int pc) {
    switch (GET_OPCODE(p->code[pc])) {
        case OP_JMP:
        case OP_CLOSURE:
        case OP_FORLOOP:
        case OP_TFORCALL:
        case OP_TFORLOOP:
        case OP_EXTRAARG: return 1;
        default: return pc == p->sizecode - 1;
    }
}

void mote_count_steps(lua_State* L, Proto* function) {
    const mote_Shared* shared = &G(L)->shared;
    const int count = function->sizecode;
    int* lines = luaM_newvector(L, count, int);

    // First, `lines` marks the steps that a jump leads to or follows. Then it gets the counted steps' lines.
    for (int pc = 0; pc < count; ++pc) lines[pc] = 0;
    for (int pc = 0; pc < count; ++pc) {
        const Instruction i = function->code[pc];
        if (getOpMode(GET_OPCODE(i)) == iAsBx) lines[pc + 1] = lines[pc + 1 + GETARG_sBx(i)] = 1;
    }
    for (int pc = 0, last_line = 0, has_branched = 1; pc < count; ++pc) {
        has_branched |= lines[pc];
        lines[pc] = 0;
        if (is_bookkeeping(function, pc)) continue;
        if (has_branched || function->lineinfo[pc] != last_line)
            lines[pc] = function->lineinfo[pc] - shared->first_line;
        last_line = function->lineinfo[pc];
        has_branched = 0;
    }

    function->hits = shared->watch(shared->watcher, lines, function->code, count);
    for (int pc = 0; pc < count && function->hits != NULL; ++pc) {
        if (lines[pc] != 0) function->steps[pc].handler |= MOTE_WATCHED;
    }
    luaM_freearray(L, lines, count);
}
