// Makes objects, counts them, and decides when to collect. heap.h says why the console's sizes are used.
#define LUA_CORE

#include "runtime/vm/heap.h"

#include "ldo.h"
#include "lfunc.h"

enum { USUAL_ALLOWANCE = 256 * 1024, LEAST_ALLOWANCE = 64 * 1024 };

static int new_size(int type, size_t host_size) {
    switch (type) {
        case LUA_TSHRSTR:
        case LUA_TLNGSTR: return MOTE_STRING_SIZE + (int)(host_size - sizeof(TString) - 1);
        case LUA_TTABLE: return MOTE_TABLE_SIZE;
        case LUA_TLCL:
            return MOTE_CLOSURE_SIZE +
                   MOTE_POINTER_SIZE * (int)((host_size - sizeLclosure(0)) / sizeof(UpVal*));
        case LUA_TCCL:
            return MOTE_CLOSURE_SIZE + MOTE_SLOT_SIZE * (int)((host_size - sizeCclosure(0)) / sizeof(TValue));
        case LUA_TUPVAL: return MOTE_UPVALUE_SIZE;
        case LUA_TUSERDATA: return MOTE_USERDATA_SIZE + (int)(host_size - sizeof(Udata));
        case LUA_TTHREAD: return MOTE_THREAD_SIZE + MOTE_SLOT_SIZE * BASIC_STACK_SIZE;
        default: return MOTE_PROTOTYPE_SIZE;
    }
}

// Only short strings and open upvalues are put on a list. The collector needs none for the rest.
GCObject* luaC_newobj(lua_State* L, int tt, size_t sz, GCObject** list, int offset) {
    global_State* g = G(L);
    char* block = mote_arena_take(mote_arena_of(g), sz);
    if (block == NULL) luaD_throw(L, LUA_ERRMEM);
    GCObject* object = (GCObject*)(block + offset);
    g->GCdebt += new_size(tt, sz);
    object->gch.tt = tt;
    object->gch.marked = luaC_white(g);
    if (list != NULL) {
        object->gch.next = *list;
        *list = object;
    }
    return object;
}

static int thread_size(const lua_State* thread) {
    int size = MOTE_THREAD_SIZE + MOTE_SLOT_SIZE * thread->stacksize;
    for (const CallInfo* ci = thread->base_ci.next; ci != NULL; ci = ci->next) size += MOTE_CALL_SIZE;
    return size;
}

static int prototype_size(const Proto* p) {
    return MOTE_PROTOTYPE_SIZE + MOTE_INSTRUCTION_SIZE * p->sizecode +
           MOTE_SLOT_SIZE * (p->sizek + p->sizeupvalues) + MOTE_POINTER_SIZE * p->sizep +
           MOTE_LOCAL_NAME_SIZE * p->sizelocvars;
}

int mote_object_size(const GCObject* object) {
    switch (object->gch.tt) {
        case LUA_TSHRSTR:
        case LUA_TLNGSTR: return MOTE_STRING_SIZE + (int)object->ts.tsv.len;
        case LUA_TTABLE: return mote_table_size(object->h.sizearray, mote_node_count(&object->h));
        case LUA_TLCL: return MOTE_CLOSURE_SIZE + MOTE_POINTER_SIZE * object->cl.l.nupvalues;
        case LUA_TCCL: return MOTE_CLOSURE_SIZE + MOTE_SLOT_SIZE * object->cl.c.nupvalues;
        case LUA_TUPVAL: return MOTE_UPVALUE_SIZE;
        case LUA_TUSERDATA: return MOTE_USERDATA_SIZE + (int)object->u.uv.len;
        case LUA_TTHREAD: return thread_size(&object->th);
        default: return prototype_size(&object->p);
    }
}

void mote_collect(lua_State* L) {
    global_State* g = G(L);
    mote_Shared* shared = &g->shared;
    shared->live_bytes = mote_keep_what_lives(L);
    ++shared->collections;

    // Let the heap double, but look again before it can be far past the limit.
    const int room = shared->byte_limit - shared->live_bytes;
    const int own = shared->live_bytes - shared->builtin_bytes;
    int allowance = own > USUAL_ALLOWANCE ? own : USUAL_ALLOWANCE;
    if (allowance > room) allowance = room > LEAST_ALLOWANCE ? room : LEAST_ALLOWANCE;
    shared->allowance = allowance;
    g->GCdebt = -allowance;
}

// Lua calls this wherever it finds that a collection is due.
void luaC_step(lua_State* L) {
    mote_collect(L);
    if (G(L)->shared.live_bytes > G(L)->shared.byte_limit) luaD_throw(L, LUA_ERRMEM);
}
