// The usual steps of `for ... in` over all, pairs and ipairs, which the interpreter takes with no call.
//
// The iterators themselves are builtins (api/tables.cpp), and define what a step does and costs. Each
// function here leaves its results and returns how many they are, or else does nothing and returns 0.
#pragma once

#include "runtime/vm/lookup.h"

enum { MOTE_CYCLES_OF_ALL = 4 };

// The iterator's upvalues are the list, the index that it has reached, and the value that it gave last.
static inline int step_all(CClosure* iterator, StkId results, int32_t* cycles) {
    const Table* list = hvalue(&iterator->upvalue[0]);
    TValue* last = &iterator->upvalue[2];
    uint32_t place = array_place(&iterator->upvalue[1]);
    if (unlikely(place >= list->sizearray)) return 0;
    const TValue* value = &list->array[place];
    if (unlikely(ttislngstring(value))) return 0;
    if (likely(value->bits == last->bits)) {
        if (unlikely(++place == list->sizearray)) return 0;
        ++value;
    }
    if (unlikely(ttisnil(value))) return 0;
    setnvalue(&iterator->upvalue[1], fix_from_int(place + 1));
    *last = results[0] = *value;
    *cycles -= MOTE_CYCLES_OF_ALL;
    return 1;
}

static inline int step_ipairs(const TValue* list, const TValue* index, StkId results) {
    if (unlikely(!ttistable(list) || !ttisnumber(index))) return 0;
    const uint32_t place = array_place(index) + 1;
    if (unlikely(place >= hvalue(list)->sizearray || ttisnil(&hvalue(list)->array[place]))) return 0;
    setnvalue(results, fix_from_int(place + 1));
    results[1] = hvalue(list)->array[place];
    return 2;
}

// Passing every 64th place costs a cycle, as it does in luaH_next.
static inline int step_pairs(const TValue* object, const TValue* key, StkId results, int32_t* cycles) {
    if (unlikely(!ttistable(object))) return 0;
    const Table* table = hvalue(object);
    uint32_t place = 0;
    if (ttisshrstring(key)) {
        const Node* node = find_name(table, key->bits);
        if (unlikely(node == NULL)) return 0;
        place = table->sizearray + (uint32_t)(node - table->node) + 1;
    } else if (is_in_array(table, key)) {
        place = array_place(key) + 1;
    } else if (!ttisnil(key)) {
        return 0;
    }
    for (; place < table->sizearray; ++place) {
        *cycles -= place % 64 == 63;
        if (ttisnil(&table->array[place])) continue;
        setnvalue(results, fix_from_int(place + 1));
        results[1] = table->array[place];
        return 2;
    }
    for (place -= table->sizearray; place < (uint32_t)sizenode(table); ++place) {
        *cycles -= place % 64 == 63;
        const Node* node = gnode(table, place);
        if (ttisnil(gval(node))) continue;
        results[0] = *gkey(node);
        results[1] = *gval(node);
        return 2;
    }
    setnilvalue(results);
    return 1;
}
