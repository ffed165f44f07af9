#include "runtime/script/arena.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>
#include <random>

using namespace mote;

TEST_CASE("what a collection does not keep becomes holes, and neighbouring holes join") {
    Arena arena(1 << 16);
    mote_Arena* allocator = arena.allocator();
    std::vector<char*> blocks;
    while (void* block = mote_arena_take(allocator, 48)) blocks.push_back(static_cast<char*>(block));
    CHECK(blocks.size() == (1 << 16) / 48);
    mote_arena_forget(allocator);
    mote_arena_keep(allocator, blocks[1], 48);
    CHECK(mote_arena_extent(allocator) == 96);
    CHECK(mote_arena_take(allocator, 33) == blocks[0]);
    CHECK(mote_arena_take(allocator, (1 << 16) - 96) == blocks[2]);
    CHECK(mote_arena_take(allocator, 1) == nullptr);
}

TEST_CASE("blocks keep their contents through any mix of resizing, and the arena stays compact") {
    struct Block {
        void* start = nullptr;
        size_t size = 0;
    };
    Arena arena(1 << 22);
    std::vector<Block> blocks(250);
    std::mt19937 random(1);
    int spoiled = 0;
    for (int i = 0; i < 50000; ++i) {
        const auto index = static_cast<uint8_t>(random() % blocks.size());
        Block& block = blocks[index];
        const size_t size = random() % (random() % 8 == 0 ? 3000 : 100);
        block.start = mote_arena_resize(arena.allocator(), block.start, block.size, size);
        const auto* bytes = static_cast<uint8_t*>(block.start);
        spoiled +=
            std::any_of(bytes, bytes + std::min(size, block.size), [&](uint8_t b) { return b != index; });
        if (size > 0) std::memset(block.start, index, size);
        block.size = size;
        if (i % 200 != 0) continue;
        mote_arena_forget(arena.allocator());
        for (const Block& each : blocks) mote_arena_keep(arena.allocator(), each.start, each.size);
    }
    CHECK(spoiled == 0);
    CHECK(mote_arena_extent(arena.allocator()) < 250'000);
}

TEST_CASE("restoring a snapshot brings back blocks and holes") {
    Arena arena(1 << 16);
    auto* kept = static_cast<char*>(mote_arena_take(arena.allocator(), 8));
    *kept = 'a';
    Arena::Snapshot snapshot;
    arena.save(snapshot);
    *kept = 'b';
    const void* later = mote_arena_take(arena.allocator(), 8);

    arena.restore(snapshot);
    CHECK(*kept == 'a');
    CHECK(mote_arena_take(arena.allocator(), 8) == later);
}
