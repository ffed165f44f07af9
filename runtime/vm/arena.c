#include "runtime/vm/arena.h"

#include <string.h>

#ifdef MOTE_LUA_ASSERTS
enum { IS_SANITIZED = 1 };
#else
enum { IS_SANITIZED = 0 };
#endif

// In granules: the largest block that counts as small, and the most that is taken as the current hole.
enum { LARGEST_SMALL = 32, LARGEST_HOLE = 1024 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t place_of(const mote_Arena* arena, const void* address) {
    return (size_t)((const char*)address - arena->bytes) / MOTE_GRANULE;
}

void mote_arena_mark(mote_Arena* arena, size_t first, size_t end) {
    while (first < end) {
        const size_t count = least(end - first, 64 - first % 64);
        arena->used[first / 64] |= UINT64_MAX >> (64 - count) << first % 64;
        first += count;
    }
}

// The first granule in [from, limit) that is in use, or that is free; else `limit`.
static inline size_t find(const mote_Arena* arena, size_t from, size_t limit, int is_used) {
    for (; from < limit && from / 64 < arena->words; from += 64 - from % 64) {
        const uint64_t matches = (is_used ? arena->used[from / 64] : ~arena->used[from / 64]) >> from % 64;
        if (matches != 0) return least(from + __builtin_ctzll(matches), limit);
    }
    return is_used ? limit : least(from, limit);
}

// Finds up to `most` granules of the first hole, from `*from` on, that has `count`. Leaves its end in
// `*from`.
static inline char* find_hole(mote_Arena* arena, size_t* from, size_t count, size_t most) {
    for (size_t end = *from; end < arena->granules;) {
        const size_t first = find(arena, end, arena->granules, 0);
        end = find(arena, first, least(first + most, arena->granules), 1);
        if (end - first < count) continue;
        while (arena->words * 64 < end) arena->used[arena->words++] = 0;
        *from = end;
        return arena->bytes + first * MOTE_GRANULE;
    }
    return NULL;
}

static void* allocate_large(mote_Arena* arena, size_t count) {
    if (arena->next_large < place_of(arena, arena->end)) arena->next_large = place_of(arena, arena->end);
    char* block = find_hole(arena, &arena->next_large, count, count);
    if (block == NULL) return NULL;
    mote_arena_mark(arena, arena->next_large - count, arena->next_large);
    ASAN_UNPOISON_MEMORY_REGION(block, count * MOTE_GRANULE);
    return block;
}

void* mote_arena_take_from_next_hole(mote_Arena* arena, size_t size) {
    const size_t count = mote_granules_in(size);
    if (count > LARGEST_SMALL) return allocate_large(arena, count);
    size_t end = place_of(arena, arena->next);
    char* hole = find_hole(arena, &end, count, LARGEST_HOLE);
    if (hole == NULL) return NULL;
    arena->next = hole + count * MOTE_GRANULE;
    arena->end = arena->bytes + end * MOTE_GRANULE;
    ASAN_UNPOISON_MEMORY_REGION(hole, count * MOTE_GRANULE);
    return hole;
}

// What is given up stays unused until the next collection.
void* mote_arena_resize(void* arena, void* block, size_t old_size, size_t new_size) {
    if (block == NULL) return new_size == 0 ? NULL : mote_arena_take(arena, new_size);
    const size_t held = mote_granules_in(old_size) * MOTE_GRANULE;
    const size_t wanted = mote_granules_in(new_size) * MOTE_GRANULE;
    if (wanted <= held) {
        ASAN_POISON_MEMORY_REGION((char*)block + wanted, held - wanted);
        return wanted == 0 ? NULL : block;
    }
    void* moved = mote_arena_take(arena, new_size);
    if (moved == NULL) return NULL;
    memcpy(moved, block, old_size);
    ASAN_POISON_MEMORY_REGION(block, held);
    return moved;
}

void mote_arena_forget(mote_Arena* arena) {
    memset(arena->used, 0, arena->words * sizeof *arena->used);
    arena->next = arena->end = arena->bytes;
    arena->next_large = 0;
}

void mote_arena_poison_holes(const mote_Arena* arena) {
    if (!IS_SANITIZED) return;
    const size_t end = least(arena->words * 64, arena->granules);
    for (size_t last = place_of(arena, arena->next); last < end;) {
        const size_t first = find(arena, last, end, 0);
        last = find(arena, first, end, 1);
        ASAN_POISON_MEMORY_REGION(arena->bytes + first * MOTE_GRANULE, (last - first) * MOTE_GRANULE);
    }
}

size_t mote_arena_extent(const mote_Arena* arena) {
    size_t words = arena->words;
    while (words > 0 && arena->used[words - 1] == 0) --words;
    const size_t marked = words == 0 ? 0 : words * 64 - __builtin_clzll(arena->used[words - 1]);
    return (marked > place_of(arena, arena->next) ? marked : place_of(arena, arena->next)) * MOTE_GRANULE;
}
