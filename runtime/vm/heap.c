// Counts the heap at the sizes that the 32-bit console gives its objects, and decides when to collect.
//
// A cart can see both, in stat(0) and in the order of pairs, so neither may depend on the host's sizes. Each
// allocation adds to Lua's GCdebt, and a whole collection is due when that rises above zero.
#define LUA_CORE

#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "ltable.h"
#include "runtime/vm/vm.h"

enum {
    STRING_SIZE = 17,
    TABLE_SIZE = 32,
    CLOSURE_SIZE = 16,
    POINTER_SIZE = 4,
    UPVALUE_SIZE = 32,
    USERDATA_SIZE = 24,
    THREAD_SIZE = 32,
    PROTOTYPE_SIZE = 80,
    INSTRUCTION_SIZE = 8,  // With its line number.
    LOCAL_NAME_SIZE = 12,

    USUAL_ALLOWANCE = 256 * 1024,
    LEAST_ALLOWANCE = 64 * 1024,
};

int mote_new_size(int type, size_t host_size) {
    switch (type) {
        case LUA_TSHRSTR:
        case LUA_TLNGSTR: return STRING_SIZE + (int)(host_size - sizeof(TString) - 1);
        case LUA_TTABLE: return TABLE_SIZE;
        case LUA_TLCL:
            return CLOSURE_SIZE + POINTER_SIZE * (int)((host_size - sizeLclosure(0)) / sizeof(UpVal*));
        case LUA_TCCL:
            return CLOSURE_SIZE + MOTE_SLOT_SIZE * (int)((host_size - sizeCclosure(0)) / sizeof(TValue));
        case LUA_TUPVAL: return UPVALUE_SIZE;
        case LUA_TUSERDATA: return USERDATA_SIZE + (int)(host_size - sizeof(Udata));
        case LUA_TTHREAD: return THREAD_SIZE + MOTE_SLOT_SIZE * BASIC_STACK_SIZE;
        default: return PROTOTYPE_SIZE;
    }
}

static int table_size(const Table* table) {
    // Tables with no hash part share one constant node, which lies in no heap and has no free place.
    const int has_nodes =
        table->lsizenode > 0 || !ttisnil(gkey(table->node)) || table->lastfree != table->node;
    return TABLE_SIZE + MOTE_SLOT_SIZE * table->sizearray +
           (has_nodes ? MOTE_NODE_SIZE * sizenode(table) : 0);
}

static int thread_size(const lua_State* thread) {
    int size = THREAD_SIZE + MOTE_SLOT_SIZE * thread->stacksize;
    for (const CallInfo* ci = thread->base_ci.next; ci != NULL; ci = ci->next) size += MOTE_CALL_SIZE;
    return size;
}

static int prototype_size(const Proto* p) {
    return PROTOTYPE_SIZE + INSTRUCTION_SIZE * p->sizecode + MOTE_SLOT_SIZE * (p->sizek + p->sizeupvalues) +
           POINTER_SIZE * p->sizep + LOCAL_NAME_SIZE * p->sizelocvars;
}

int mote_object_size(GCObject* object) {
    switch (object->gch.tt) {
        case LUA_TSHRSTR:
        case LUA_TLNGSTR: return STRING_SIZE + (int)object->ts.tsv.len;
        case LUA_TTABLE: return table_size(&object->h);
        case LUA_TLCL: return CLOSURE_SIZE + POINTER_SIZE * object->cl.l.nupvalues;
        case LUA_TCCL: return CLOSURE_SIZE + MOTE_SLOT_SIZE * object->cl.c.nupvalues;
        case LUA_TUPVAL: return UPVALUE_SIZE;
        case LUA_TUSERDATA: return USERDATA_SIZE + (int)object->u.uv.len;
        case LUA_TTHREAD: return thread_size(&object->th);
        default: return prototype_size(&object->p);
    }
}

void mote_collect(lua_State* L) {
    global_State* g = G(L);
    mote_Shared* shared = &g->shared;
    shared->live_bytes = 0;  // The sweep adds up what survives.
    luaC_fullgc(L, 0);
    shared->collected(g->ud);

    // Let the heap double, but look again before it can be far past the limit.
    const int room = shared->byte_limit - shared->live_bytes;
    const int own = shared->live_bytes - shared->builtin_bytes;
    int allowance = own > USUAL_ALLOWANCE ? own : USUAL_ALLOWANCE;
    if (allowance > room) allowance = room > LEAST_ALLOWANCE ? room : LEAST_ALLOWANCE;
    shared->allowance = allowance;
    g->GCdebt = -allowance;
}

void mote_collect_or_fail(lua_State* L) {
    mote_collect(L);
    if (G(L)->shared.live_bytes > G(L)->shared.byte_limit) luaD_throw(L, LUA_ERRMEM);
}
