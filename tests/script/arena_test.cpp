#include "runtime/script/arena.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>
#include <random>

using namespace mote;

TEST_CASE("freed neighbours join into one hole") {
    Arena arena(1 << 16);
    std::vector<void*> blocks;
    while (void* block = arena.resize(nullptr, 0, 48)) blocks.push_back(block);
    CHECK(blocks.size() == (1 << 16) / 48);
    for (void* block : blocks) arena.resize(block, 48, 0);
    arena.start_over();
    CHECK(arena.extent() == 0);
    CHECK(arena.resize(nullptr, 0, 1 << 16) == blocks.front());
    CHECK(arena.resize(nullptr, 0, 1) == nullptr);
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
        block.start = arena.resize(block.start, block.size, size);
        const auto* bytes = static_cast<uint8_t*>(block.start);
        spoiled +=
            std::any_of(bytes, bytes + std::min(size, block.size), [&](uint8_t b) { return b != index; });
        if (size > 0) std::memset(block.start, index, size);
        block.size = size;
        if (i % 200 == 0) arena.start_over();
    }
    CHECK(spoiled == 0);
    CHECK(arena.extent() < 250'000);
}

TEST_CASE("restoring a snapshot brings back blocks and holes") {
    Arena arena(1 << 16);
    auto* kept = static_cast<char*>(arena.resize(nullptr, 0, 8));
    *kept = 'a';
    Arena::Snapshot snapshot;
    arena.save(snapshot);
    *kept = 'b';
    void* later = arena.resize(nullptr, 0, 8);
    arena.resize(kept, 8, 0);

    arena.restore(snapshot);
    CHECK(*kept == 'a');
    CHECK(arena.resize(nullptr, 0, 8) == later);
}
