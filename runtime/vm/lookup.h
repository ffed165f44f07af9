// The table lookups of the interpreter's handlers. Those that find a place to read or write give NULL if a
// metamethod, an error or a new key may be involved.
#pragma once

#include "ltable.h"
#include "runtime/vm/vm.h"

// Follows a chain of nodes to the one with this key, which must not be a long string. Gives NULL if none has
// it.
static inline Node* find_in_chain(Node* node, uint64_t key) {
    for (; gkey(node)->bits != key; node += node->i_key.nk.next) {
        if (node->i_key.nk.next == 0) return NULL;
    }
    return node;
}

// A name is a packed short string.
static inline Node* home_of_name(const Table* table, uint64_t name) {
    return gnode(table, lmod(((const TString*)mote_address_in(name))->tsv.hash, sizenode(table)));
}

static inline Node* find_name(const Table* table, uint64_t name) {
    return find_in_chain(home_of_name(table, name), name);
}

// The tables that one step reads tend to be built alike. So a step notes where it has found its field, and
// looks there first the next time.
static inline int is_at_hint(const Table* table, const mote_Step* step) {
    return likely(step->c < table->nodewords) &&
           likely(gkey((const Node*)((const TValue*)table->node + step->c))->bits == step->constant);
}

static inline TValue* value_at_hint(const Table* table, const mote_Step* step) {
    return gval((Node*)((TValue*)table->node + step->c));
}

static inline const TValue* search_field(const Table* table, mote_Step* step) {
    const Node* node = find_name(table, step->constant);
    if (node == NULL) return luaO_nilobject;
    const ptrdiff_t place = (const TValue*)node - (const TValue*)table->node;
    if (place <= UINT16_MAX) step->c = (uint16_t)place;
    return gval(node);
}

// With its halves swapped, a whole 16.16 number is its index. A fraction or a negative number becomes larger
// than any array, so one comparison with the array's size tests for all three.
static inline uint32_t array_place(const TValue* number) {
    const uint32_t raw = (uint32_t)nvalue(number);
    return (raw >> 16 | raw << 16) - 1;
}

static inline int is_in_array(const Table* table, const TValue* key) {
    return likely(ttisnumber(key)) && likely(array_place(key) < table->sizearray);
}

// The value of a key that is not in the array, or NULL if the key is a long string.
static inline const TValue* hashed_element(Table* table, const TValue* key) {
    Node* home = NULL;
    if (ttisnumber(key)) {
        // This is Lua's hash of a number. Carts often count from 0, or keep a grid under x + y * 128.
        const uint32_t size = nvalue(key) < 0 ? -(uint32_t)nvalue(key) & INT32_MAX : (uint32_t)nvalue(key);
        home = gnode(table, size % ((sizenode(table) - 1) | 1));
    } else if (ttisshrstring(key)) {
        home = home_of_name(table, key->bits);
    } else {
        return unlikely(ttislngstring(key)) ? NULL : luaH_get(table, key);
    }
    const Node* node = find_in_chain(home, key->bits);
    return node != NULL ? gval(node) : luaO_nilobject;
}

// A metatable's entry for an event, or NULL.
static inline const TValue* metamethod(const global_State* g, const Table* metatable, TMS event) {
    if (metatable == NULL) return NULL;
    const Node* node = find_name(metatable, mote_pack_address(g->tmname[event], ctb(LUA_TSHRSTR)));
    return node != NULL && !ttisnil(gval(node)) ? gval(node) : NULL;
}

// Reads a field that is not at its hint. It follows __index through tables, as carts do for their classes.
static inline const TValue* field_to_read(const global_State* g, const Table* table, mote_Step* step) {
    for (int depth = 0; depth <= 8; ++depth) {
        const TValue* value = search_field(table, step);
        if (!ttisnil(value)) return value;
        if (depth == 8) break;
        const TValue* parent = metamethod(g, table->metatable, TM_INDEX);
        if (parent == NULL) return luaO_nilobject;
        if (!ttistable(parent)) break;
        table = hvalue(parent);
    }
    return NULL;
}

// A place that holds nil can be written directly if its key exists and there can be no __newindex.
static inline TValue* writable(Table* table, const TValue* place) {
    if (likely(!ttisnil(place))) return (TValue*)place;
    if (place == luaO_nilobject || table->metatable != NULL) return NULL;
    invalidateTMcache(table);
    return (TValue*)place;
}

// Adds a field whose node has never been used, as is usual in a constructor. Gives NULL in any other case.
static inline TValue* add_field_at_home(Table* table, const mote_Step* step) {
    Node* home = home_of_name(table, step->constant);
    if (!ttisnil(gkey(home)) || table->lastfree == 0 || table->metatable != NULL) return NULL;
    gkey(home)->bits = step->constant;
    invalidateTMcache(table);
    return gval(home);
}
