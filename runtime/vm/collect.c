// The garbage collector. It stops the cart, follows every reference from the roots, and tells the arena to
// keep each block that it reaches. All else is then free, so the cost follows what lives and not what died.
//
// The order of the search must stay as it is, which is that of Lua's own collector. A key whose value is nil
// is declared dead if the search has not yet reached it when it meets that node. A dead key's node is not
// used again for the same key, so a cart can see the difference in the order of pairs.
//
// An object has the heap's current white until it is reached, and then the other white. The two swap at the
// end. Objects wait in lists that are linked through their `next`.
#define LUA_CORE

#include <string.h>

#include "ldo.h"
#include "lfunc.h"
#include "lparser.h"
#include "lstring.h"
#include "runtime/vm/heap.h"

typedef struct Search {
    global_State* g;
    mote_Arena* arena;
    int white;
    int live_bytes;
    int is_in_held;  // What only the host holds survives, but does not count as the cart's.
    int has_reached_all_strong;

    GCObject* waiting;      // Reached, but its references are not followed yet.
    GCObject* weak_values;  // Tables with values that may have to be cleared.
    GCObject* weak_keys;    // Tables with values that live only if their keys do.
    GCObject* weak_both;    // Tables with keys, and perhaps values, that may have to be cleared.
    GCObject* settled;      // Tables with nothing to clear, but perhaps dead keys.
    GCObject* threads;
    GCObject* with_cache;  // Prototypes that remember their last closure.
    UpVal* open_upvalues;
} Search;

static void push(GCObject** list, void* object) {
    ((GCObject*)object)->gch.next = *list;
    *list = object;
}

static int is_unreached(const Search* search, const void* object) {
    return ((const GCObject*)object)->gch.marked & search->white;
}

static int holds_unreached(const Search* search, const TValue* value) {
    return iscollectable(value) && is_unreached(search, gcvalue(value));
}

static void keep(const Search* search, const void* block, size_t size) {
    mote_arena_keep(search->arena, block, size);
}

static void reach_leaf(Search* search, GCObject* object);

static inline void reach_new(Search* search, GCObject* object) {
    changewhite(object);
    if (search->is_in_held) search->live_bytes -= mote_object_size(object);
    const int type = object->gch.tt;
    if (type == LUA_TSHRSTR) return;  // These are kept when the table of strings is swept.
    if (type == LUA_TLNGSTR || type == LUA_TUSERDATA || type == LUA_TUPVAL) {
        reach_leaf(search, object);
    } else {
        push(&search->waiting, object);
    }
}

static inline void reach(Search* search, void* object) {
    if (object != NULL && is_unreached(search, object)) reach_new(search, object);
}

static inline void reach_value(Search* search, const TValue* value) {
    if (holds_unreached(search, value)) reach_new(search, gcvalue(value));
}

// An object with one reference at most is dealt with at once.
static void reach_leaf(Search* search, GCObject* object) {
    search->live_bytes += mote_object_size(object);
    if (object->gch.tt == LUA_TLNGSTR) {
        keep(search, object, sizestring(&object->ts.tsv));
    } else if (object->gch.tt == LUA_TUSERDATA) {
        keep(search, object, sizeudata(&object->u.uv));  // Only the string library has these, as buffers.
    } else {
        UpVal* upvalue = &object->uv;
        keep(search, upvalue, sizeof *upvalue);
        reach_value(search, upvalue->v);
        if (upvalue->v == &upvalue->u.value) return;
        upvalue->u.open.has_thread = 0;
        upvalue->u.open.next = search->open_upvalues;
        search->open_upvalues = upvalue;
    }
}

// Tables.

static Node* end_of_nodes(const Table* table) {
    return table->node + sizenode(table);
}

// Call for a node with no value.
static void bury_key(const Search* search, Node* node) {
    if (holds_unreached(search, gkey(node))) setdeadvalue(gkey(node));
}

// A dead key keeps its address, so that `next` can go on from a key whose value has been removed.
static int has_buried_key(const Node* node) {
    return ttisdeadkey(gkey(node)) && deadvalue(gkey(node)) != NULL;
}

static void follow_strong_table(Search* search, Table* table) {
    int has_buried_keys = 0;
    for (int i = 0; i < table->sizearray; ++i) reach_value(search, &table->array[i]);
    for (Node *node = table->node, *end = end_of_nodes(table); node < end; ++node) {
        if (!ttisnil(gval(node))) {
            reach_value(search, gkey(node));
            reach_value(search, gval(node));
        } else if (!ttisnil(gkey(node))) {
            bury_key(search, node);
            has_buried_keys |= has_buried_key(node);
        }
    }
    if (has_buried_keys) push(&search->settled, table);
}

// Whether a weak reference to this is to be cleared, as things stand. One to a string never is.
static int is_lost(Search* search, const TValue* value) {
    if (ttisstring(value)) reach_value(search, value);
    return holds_unreached(search, value);
}

static void follow_weak_values(Search* search, Table* table) {
    int may_lose_values = table->sizearray > 0;
    for (Node *node = table->node, *end = end_of_nodes(table); node < end; ++node) {
        if (ttisnil(gval(node))) {
            bury_key(search, node);
        } else {
            reach_value(search, gkey(node));
            may_lose_values = may_lose_values || is_lost(search, gval(node));
        }
    }
    push(may_lose_values ? &search->weak_values : &search->settled, table);
}

// Returns whether it reached any value.
static int follow_weak_keys(Search* search, Table* table) {
    int has_reached = 0;
    int has_lost_keys = 0;
    int has_values_in_doubt = !search->has_reached_all_strong;
    for (int i = 0; i < table->sizearray; ++i) {
        has_reached |= holds_unreached(search, &table->array[i]);
        reach_value(search, &table->array[i]);
    }
    for (Node *node = table->node, *end = end_of_nodes(table); node < end; ++node) {
        if (ttisnil(gval(node))) {
            bury_key(search, node);
        } else if (is_lost(search, gkey(node))) {
            has_lost_keys = 1;
            has_values_in_doubt |= holds_unreached(search, gval(node));
        } else {
            has_reached |= holds_unreached(search, gval(node));
            reach_value(search, gval(node));
        }
    }
    push(has_values_in_doubt ? &search->weak_keys
         : has_lost_keys     ? &search->weak_both
                             : &search->settled,
         table);
    return has_reached;
}

static void follow_table(Search* search, Table* table) {
    const TValue* mode = gfasttm(search->g, table->metatable, TM_MODE);
    reach(search, table->metatable);
    const char* letters = mode != NULL && ttisstring(mode) ? svalue(mode) : NULL;
    const int has_weak_keys = letters != NULL && strchr(letters, 'k') != NULL;
    const int has_weak_values = letters != NULL && strchr(letters, 'v') != NULL;
    if (!has_weak_keys && !has_weak_values) {
        follow_strong_table(search, table);
    } else if (!has_weak_keys) {
        follow_weak_values(search, table);
    } else if (!has_weak_values) {
        follow_weak_keys(search, table);
    } else {
        push(&search->weak_both, table);
    }
}

static void keep_table(Search* search, const Table* table) {
    const int nodes = mote_node_count(table);
    keep(search, table, sizeof *table);
    keep(search, table->array, table->sizearray * sizeof(TValue));
    keep(search, table->node, nodes * sizeof(Node));
    search->live_bytes += mote_table_size(table->sizearray, nodes);
}

// The other kinds of object.

static void follow_prototype(Search* search, Proto* p) {
    keep(search, p, sizeof *p);
    keep(search, p->code, p->sizecode * sizeof *p->code);
    keep(search, p->steps, p->steps != NULL ? p->sizecode * sizeof *p->steps : 0);
    keep(search, p->lineinfo, p->sizelineinfo * sizeof *p->lineinfo);
    keep(search, p->k, p->sizek * sizeof *p->k);
    keep(search, p->upvalues, p->sizeupvalues * sizeof *p->upvalues);
    keep(search, (const void*)p->p, p->sizep * sizeof(Proto*));
    keep(search, p->locvars, p->sizelocvars * sizeof *p->locvars);
    if (p->cache != NULL) push(&search->with_cache, p);
    reach(search, p->source);
    for (int i = 0; i < p->sizek; ++i) reach_value(search, &p->k[i]);
    for (int i = 0; i < p->sizeupvalues; ++i) reach(search, p->upvalues[i].name);
    for (int i = 0; i < p->sizep; ++i) reach(search, p->p[i]);
    for (int i = 0; i < p->sizelocvars; ++i) reach(search, p->locvars[i].varname);
}

static void follow_closure(Search* search, Closure* closure) {
    const int count = closure->c.nupvalues;
    if (closure->c.tt == LUA_TCCL) {
        keep(search, closure, sizeCclosure(count));
        for (int i = 0; i < count; ++i) reach_value(search, &closure->c.upvalue[i]);
    } else {
        keep(search, closure, sizeLclosure(count));
        reach(search, closure->l.p);
        for (int i = 0; i < count; ++i) reach(search, closure->l.upvals[i]);
    }
}

static void follow_thread(Search* search, lua_State* thread) {
    push(&search->threads, thread);
    for (const TValue* value = thread->stack; value < thread->top; ++value) reach_value(search, value);
}

static void follow_all_waiting(Search* search) {
    for (GCObject* object = search->waiting; object != NULL; object = search->waiting) {
        search->waiting = object->gch.next;
        if (object->gch.tt == LUA_TTABLE) {
            keep_table(search, &object->h);
            follow_table(search, &object->h);
        } else if (object->gch.tt == LUA_TTHREAD) {
            follow_thread(search, &object->th);
        } else {
            search->live_bytes += mote_object_size(object);
            if (object->gch.tt == LUA_TPROTO) {
                follow_prototype(search, &object->p);
            } else {
                follow_closure(search, &object->cl);
            }
        }
    }
}

// Weak tables, once the strong references have been followed.

static GCObject* take(GCObject** list) {
    GCObject* first = *list;
    *list = NULL;
    return first;
}

static void follow_again(Search* search, GCObject* tables) {
    for (GCObject* next = NULL; tables != NULL; tables = next) {
        next = tables->gch.next;
        follow_table(search, &tables->h);
        follow_all_waiting(search);
    }
}

// A value that lives may itself be a weak key, so this goes on until nothing more is reached.
static void follow_values_of_live_keys(Search* search) {
    for (int has_reached = 1; has_reached;) {
        has_reached = 0;
        for (GCObject *table = take(&search->weak_keys), *next = NULL; table != NULL; table = next) {
            next = table->gch.next;
            if (!follow_weak_keys(search, &table->h)) continue;
            follow_all_waiting(search);
            has_reached = 1;
        }
    }
}

static void clear_lost_values(Search* search, GCObject* tables, const GCObject* until) {
    for (; tables != until; tables = tables->gch.next) {
        Table* table = &tables->h;
        for (int i = 0; i < table->sizearray; ++i) {
            if (is_lost(search, &table->array[i])) setnilvalue(&table->array[i]);
        }
        for (Node *node = table->node, *end = end_of_nodes(table); node < end; ++node) {
            if (!is_lost(search, gval(node))) continue;
            setnilvalue(gval(node));
            bury_key(search, node);
        }
    }
}

static void clear_lost_keys(Search* search, GCObject* tables) {
    for (; tables != NULL; tables = tables->gch.next) {
        for (Node* node = tables->h.node; node < end_of_nodes(&tables->h); ++node) {
            if (!ttisnil(gval(node)) && is_lost(search, gkey(node))) setnilvalue(gval(node));
            if (ttisnil(gval(node))) bury_key(search, node);
        }
    }
}

// Another object may get the address of one that is freed, and must not then be taken for the dead key.
static void forget_freed_keys(const Search* search, GCObject* tables) {
    for (; tables != NULL; tables = tables->gch.next) {
        for (Node* node = tables->h.node; node < end_of_nodes(&tables->h); ++node) {
            if (has_buried_key(node) && is_unreached(search, deadvalue(gkey(node))))
                gkey(node)->bits = LUA_TDEADKEY;
        }
    }
}

// The host's values are reached last, so that they keep nothing in the cart's weak tables alive.
static void settle_weak_tables(Search* search) {
    search->has_reached_all_strong = 1;
    GCObject* weak_keys = take(&search->weak_keys);
    follow_again(search, take(&search->weak_values));
    follow_again(search, weak_keys);
    follow_values_of_live_keys(search);
    clear_lost_values(search, search->weak_values, NULL);
    clear_lost_values(search, search->weak_both, NULL);

    const GCObject* cleared_values = search->weak_values;
    const GCObject* cleared_both = search->weak_both;
    const mote_Shared* shared = &search->g->shared;
    search->is_in_held = 1;
    for (int i = 0; i < shared->held_count; ++i) reach_value(search, &shared->held[i]);
    follow_all_waiting(search);
    search->is_in_held = 0;

    follow_values_of_live_keys(search);
    clear_lost_keys(search, search->weak_keys);
    clear_lost_keys(search, search->weak_both);
    clear_lost_values(search, search->weak_values, cleared_values);
    clear_lost_values(search, search->weak_both, cleared_both);
}

// What is left to do when the search is over.

static void trim_and_keep_thread(Search* search, lua_State* thread) {
    for (GCObject** link = &thread->openupval; *link != NULL;) {
        if (is_unreached(search, *link)) {
            *link = (*link)->gch.next;
        } else {
            (*link)->uv.u.open.has_thread = 1;
            link = &(*link)->gch.next;
        }
    }
    // What lies above the top was not followed, and could come below it again.
    for (TValue* slot = thread->top; slot < thread->stack + thread->stacksize; ++slot) setnilvalue(slot);
    thread->ci->next = NULL;
    luaD_shrinkstack(thread);

    keep(search, thread, sizeof *thread);
    keep(search, thread->stack, thread->stacksize * sizeof(TValue));
    for (const CallInfo* ci = thread->base_ci.next; ci != NULL; ci = ci->next) keep(search, ci, sizeof *ci);
    search->live_bytes += mote_object_size(obj2gco(thread));
}

// A variable outlives the coroutine on whose stack it lay. It is counted from the next collection on.
static void close_upvalues_of_lost_threads(Search* search) {
    for (UpVal *upvalue = search->open_upvalues, *next = NULL; upvalue != NULL; upvalue = next) {
        next = upvalue->u.open.next;
        if (upvalue->u.open.has_thread) continue;
        upvalue->u.value = *upvalue->v;
        upvalue->v = &upvalue->u.value;
        search->live_bytes -= MOTE_UPVALUE_SIZE;
    }
}

static void sweep_strings(Search* search) {
    stringtable* strings = &search->g->strt;
    const int was_sparse = strings->nuse < (lu_int32)strings->size / 4;
    for (int bucket = 0; bucket < strings->size; ++bucket) {
        for (GCObject** link = &strings->hash[bucket]; *link != NULL;) {
            GCObject* string = *link;
            if (is_unreached(search, string)) {
                if (!testbit(string->gch.marked, FIXEDBIT)) {
                    *link = string->gch.next;
                    --strings->nuse;
                    continue;
                }
                changewhite(string);
            }
            keep(search, string, sizestring(&string->ts.tsv));
            search->live_bytes += MOTE_STRING_SIZE + (int)string->ts.tsv.len;
            link = &string->gch.next;
        }
    }
    if (was_sparse) luaS_resize(search->g->mainthread, strings->size / 2);
    keep(search, (const void*)strings->hash, strings->size * sizeof(GCObject*));
}

// The parser's working memory belongs to no object.
static void keep_parser(const Search* search) {
    const Mbuffer* token = search->g->parsertoken;
    const Dyndata* lists = search->g->parserlists;
    if (token == NULL) return;
    keep(search, token->buffer, token->buffsize);
    keep(search, lists->actvar.arr, lists->actvar.size * sizeof *lists->actvar.arr);
    keep(search, lists->gt.arr, lists->gt.size * sizeof *lists->gt.arr);
    keep(search, lists->label.arr, lists->label.size * sizeof *lists->label.arr);
}

int mote_keep_what_lives(lua_State* L) {
    global_State* g = G(L);
    Search search = {.g = g, .arena = mote_arena_of(g), .white = luaC_white(g)};
    mote_arena_forget(search.arena);

    reach(&search, g->mainthread);
    reach_value(&search, &g->l_registry);
    for (int type = 0; type < LUA_NUMTAGS; ++type) reach(&search, g->mt[type]);
    follow_all_waiting(&search);
    reach(&search, L);
    follow_all_waiting(&search);
    settle_weak_tables(&search);

    GCObject* const tables[] = {search.settled, search.weak_values, search.weak_keys, search.weak_both};
    for (size_t i = 0; i < sizeof tables / sizeof(GCObject*); ++i) forget_freed_keys(&search, tables[i]);
    for (GCObject* p = search.with_cache; p != NULL; p = p->gch.next) {
        if (is_unreached(&search, p->p.cache)) p->p.cache = NULL;
    }
    for (GCObject* each = search.threads; each != NULL; each = each->gch.next)
        trim_and_keep_thread(&search, &each->th);
    close_upvalues_of_lost_threads(&search);
    sweep_strings(&search);
    keep_parser(&search);
    keep(&search, g->mainthread, (char*)(g + 1) - (char*)g->mainthread);
    luaZ_initbuffer(L, &g->buff);

    g->currentwhite = (lu_byte)otherwhite(g);
    mote_arena_poison_holes(search.arena);
    return search.live_bytes;
}
