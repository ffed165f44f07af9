// How objects are made and counted.
//
// The heap is counted at the sizes that the 32-bit console gives its objects. A cart can see those in
// stat(0), and they decide when garbage is collected, which it can see in the order of pairs. So neither may
// depend on the host's sizes. Each allocation adds to Lua's GCdebt, and a collection is due when that rises
// above zero.
#pragma once

#include "lgc.h"
#include "ltable.h"
#include "runtime/vm/arena.h"
#include "runtime/vm/vm.h"

// The console's sizes, in bytes. Those of a slot, a node and a call are in vm.h, for Lua's own files.
enum {
    MOTE_STRING_SIZE = 17,
    MOTE_TABLE_SIZE = 32,
    MOTE_CLOSURE_SIZE = 16,
    MOTE_POINTER_SIZE = 4,
    MOTE_UPVALUE_SIZE = 32,
    MOTE_USERDATA_SIZE = 24,
    MOTE_THREAD_SIZE = 32,
    MOTE_PROTOTYPE_SIZE = 80,
    MOTE_INSTRUCTION_SIZE = 8,  // With its line number.
    MOTE_LOCAL_NAME_SIZE = 12,
};

static inline mote_Arena* mote_arena_of(const global_State* g) {
    return (mote_Arena*)g->ud;
}

// Tables with no hash part share one constant node, which lies in no heap.
static inline int mote_node_count(const Table* table) {
    return table->node != &luaH_dummynode ? sizenode(table) : 0;
}

static inline int mote_table_size(int slots, int nodes) {
    return MOTE_TABLE_SIZE + MOTE_SLOT_SIZE * slots + MOTE_NODE_SIZE * nodes;
}

// The console's size for an object as it is now.
int mote_object_size(const GCObject* object);

// Makes a table as luaH_new and luaH_resize would, but in one block. `nodes` is
// 0 or a power of two. Returns NULL, doing nothing, if the arena is full.
static inline Table* mote_new_table_quickly(global_State* g, int slots, int nodes) {
    const size_t array_at = mote_granules_in(sizeof(Table)) * MOTE_GRANULE;
    const size_t nodes_at = array_at + mote_granules_in(slots * sizeof(TValue)) * MOTE_GRANULE;
    char* block = (char*)mote_arena_take(mote_arena_of(g), nodes_at + nodes * sizeof(Node));
    if (block == NULL) return NULL;

    Table* table = (Table*)block;
    table->tt = LUA_TTABLE;
    table->marked = luaC_white(g);
    table->flags = UINT8_MAX;
    table->lsizenode = nodes != 0 ? __builtin_ctz(nodes) : 0;
    table->sizearray = slots;
    table->nodewords = nodes * (sizeof(Node) / sizeof(TValue));
    table->serial = ++g->lastserial;
    table->lastfree = nodes;
    table->array = slots != 0 ? (TValue*)(block + array_at) : NULL;
    table->node = nodes != 0 ? (Node*)(block + nodes_at) : (Node*)&luaH_dummynode;
    table->metatable = NULL;
    for (int i = 0; i < slots; ++i) setnilvalue((TValue*)(block + array_at) + i);
    for (int i = 0; i < nodes; ++i) {
        Node* node = (Node*)(block + nodes_at) + i;
        setnilvalue(gval(node));
        setnilvalue(gkey(node));
        node->i_key.nk.next = 0;
    }
    g->GCdebt += mote_table_size(slots, nodes);
    return table;
}
