// How objects are counted.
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
