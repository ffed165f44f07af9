// The allocator of a Lua heap. All objects lie in one block of memory, so that a snapshot is a copy of it.
//
// The block is made of granules of 16 bytes, with a bit for each. The collector clears every bit, and sets
// those of what it finds alive. So garbage is freed without being visited, and neighbouring holes join by
// themselves. Allocation then moves through the holes in address order, cutting one block after another, and
// never looks back until the next collection.
#pragma once

#include <stddef.h>
#include <stdint.h>

// AddressSanitizer sees the arena as one block, so it must be told which parts are free.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { MOTE_GRANULE = 16 };

// Places are counted in granules, except for `next` and `end`.
typedef struct mote_Arena {
    char* next;  // What is left of the current hole. All before it counts as used, whatever its bits say.
    char* end;
    char* bytes;
    uint64_t* used;
    size_t granules;
    size_t words;       // How much of `used` is set up. All the granules after that are free.
    size_t next_large;  // Large blocks are found apart, so that they do not make small ones skip holes.
} mote_Arena;

static inline size_t mote_granules_in(size_t size) {
    return (size + MOTE_GRANULE - 1) / MOTE_GRANULE;
}

void* mote_arena_take_from_next_hole(mote_Arena* arena, size_t size);

// A new block, or NULL if the arena is full.
static inline void* mote_arena_take(mote_Arena* arena, size_t size) {
    const size_t rounded = mote_granules_in(size) * MOTE_GRANULE;
    char* block = arena->next;
    if (__builtin_expect((size_t)(arena->end - block) < rounded, 0))
        return mote_arena_take_from_next_hole(arena, size);
    arena->next = block + rounded;
    ASAN_UNPOISON_MEMORY_REGION(block, rounded);
    return block;
}

// Allocates, resizes or, if new_size is 0, frees, as Lua asks of a lua_Alloc. Gives NULL when full.
void* mote_arena_resize(void* arena, void* block, size_t old_size, size_t new_size);

// The bytes from the start of the arena to the end of the last block in use.
size_t mote_arena_extent(const mote_Arena* arena);

// Marks a run of granules as used.
void mote_arena_mark(mote_Arena* arena, size_t first, size_t end);

// In a collection, all blocks are forgotten, each live one is kept, and the rest are then poisoned.
void mote_arena_forget(mote_Arena* arena);
void mote_arena_poison_holes(const mote_Arena* arena);

static inline void mote_arena_keep(mote_Arena* arena, const void* block, size_t size) {
    if (size == 0) return;
    const size_t first = (size_t)((const char*)block - arena->bytes) / MOTE_GRANULE;
    const size_t count = mote_granules_in(size);
    if (__builtin_expect(first % 64 + count < 64, 1)) {
        arena->used[first / 64] |= (((uint64_t)1 << count) - 1) << first % 64;
    } else {
        mote_arena_mark(arena, first, first + count);
    }
}

#ifdef __cplusplus
}
#endif
