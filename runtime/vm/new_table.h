// The interpreter's quick way to make a small table.
#pragma once

#include "runtime/vm/heap.h"

// Makes a table as luaH_new and luaH_resize would, but in one block. `nodes` is
// 0 or a power of two. Returns NULL, doing nothing, if the arena is full.
static inline Table* new_small_table(global_State* g, int slots, int nodes) {
    const size_t array_at = mote_granules_in(sizeof(Table)) * MOTE_GRANULE;
    const size_t nodes_at = array_at + mote_granules_in(slots * sizeof(TValue)) * MOTE_GRANULE;
    char* block = (char*)mote_arena_take(mote_arena_of(g), nodes_at + nodes * sizeof(Node));
    if (unlikely(block == NULL)) return NULL;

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
