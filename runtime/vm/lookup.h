// The table lookups of the interpreter's handlers. Those that find a place to read or write give NULL if a
// metamethod, an error or a new key may be involved, and the step then goes to plain.c.
#pragma once

#include "ltable.h"
#include "runtime/vm/vm.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

// Finds a field by its hash. The tables that one step reads tend to be built alike, so this notes the place
// in the step, and raw_field looks there first the next time.
static inline const TValue* search_field(const Table* table, mote_Step* step) {
    const Node* node = gnode(table, lmod(step->name->tsv.hash, sizenode(table)));
    for (; node != NULL; node = gnext(node)) {
        if (!ttisshrstring(gkey(node)) || rawtsvalue(gkey(node)) != step->name) continue;
        const ptrdiff_t place = (void* const*)node - (void* const*)table->node;
        if (place <= UINT16_MAX) step->c = (uint16_t)place;
        return gval(node);
    }
    return luaO_nilobject;
}

static inline const TValue* raw_field(const Table* table, mote_Step* step) {
    if (likely(step->c < table->nodewords)) {
        const Node* node = (const Node*)((void* const*)table->node + step->c);
        if (likely(ttisshrstring(gkey(node))) && likely(rawtsvalue(gkey(node)) == step->name))
            return gval(node);
    }
    return search_field(table, step);
}

static inline const TValue* raw_element(Table* table, const TValue* key) {
    if (likely(ttisnumber(key))) {
        // With its halves swapped, a whole 16.16 number is its index. A fraction or a negative number becomes
        // larger than any array, so one comparison tests for all three.
        const uint32_t raw = (uint32_t)nvalue(key);
        const uint32_t index = (raw >> 16 | raw << 16) - 1;
        if (likely(index < table->sizearray)) return &table->array[index];
    } else if (unlikely(ttislngstring(key))) {
        return NULL;
    }
    return luaH_get(table, key);
}

// Follows __index through tables, as carts do for their classes.
static inline const TValue* inherited_field(lua_State* L, Table* table, mote_Step* step) {
    for (int depth = 0; depth < 8; ++depth) {
        const TValue* parent = fasttm(L, table->metatable, TM_INDEX);
        if (parent == NULL) return luaO_nilobject;
        if (!ttistable(parent)) return NULL;
        table = hvalue(parent);
        const TValue* value = raw_field(table, step);
        if (!ttisnil(value)) return value;
    }
    return NULL;
}

static inline const TValue* field_to_read(lua_State* L, const TValue* object, mote_Step* step) {
    if (unlikely(!ttistable(object))) return NULL;
    Table* table = hvalue(object);
    const TValue* value = raw_field(table, step);
    return likely(!ttisnil(value)) || table->metatable == NULL ? value : inherited_field(L, table, step);
}

static inline const TValue* element_to_read(const TValue* object, const TValue* key) {
    if (unlikely(!ttistable(object))) return NULL;
    const TValue* value = raw_element(hvalue(object), key);
    return value != NULL && (likely(!ttisnil(value)) || hvalue(object)->metatable == NULL) ? value : NULL;
}

// A place that holds nil can be written directly if its key exists and there can be no __newindex.
static inline TValue* writable(Table* table, const TValue* place) {
    if (likely(!ttisnil(place))) return (TValue*)place;
    if (place == luaO_nilobject || table->metatable != NULL) return NULL;
    invalidateTMcache(table);
    return (TValue*)place;
}

static inline TValue* field_to_write(const TValue* object, mote_Step* step) {
    return likely(ttistable(object)) ? writable(hvalue(object), raw_field(hvalue(object), step)) : NULL;
}

static inline TValue* element_to_write(const TValue* object, const TValue* key) {
    if (unlikely(!ttistable(object))) return NULL;
    const TValue* place = raw_element(hvalue(object), key);
    return place != NULL ? writable(hvalue(object), place) : NULL;
}
