#include "runtime/script/arena.hpp"

#include <algorithm>

namespace mote {
namespace {

// Blocks start on a cache line, so that no value or node lies across two.
constexpr size_t cache_line = 64;

}  // namespace

// The memory is left untouched, so the system lends pages only as they come into use.
Arena::Arena(size_t capacity)
    : bytes_(new char[capacity + cache_line]),
      used_(new uint64_t[capacity / MOTE_GRANULE / 64 + 1]),
      allocator_{.bytes = bytes_.get() + -reinterpret_cast<uintptr_t>(bytes_.get()) % cache_line,
                 .used = used_.get(),
                 .granules = capacity / MOTE_GRANULE} {
    clear();
}

Arena::~Arena() {
    clear();
}

void Arena::clear() {
    ASAN_UNPOISON_MEMORY_REGION(allocator_.bytes,
                                std::min(allocator_.words * 64, allocator_.granules) * MOTE_GRANULE);
    allocator_.words = 0;
    mote_arena_forget(&allocator_);
}

void Arena::Snapshot::assign(std::string_view bytes) {
    blocks.resize((bytes.size() + block_size - 1) / block_size);
    for (std::string& block : blocks) {
        block.reserve(block_size);
        block = bytes.substr(0, block_size);
        bytes.remove_prefix(block.size());
    }
}

void Arena::save(Snapshot& snapshot) {
    mote_arena_mark(&allocator_, 0, (allocator_.next - allocator_.bytes) / MOTE_GRANULE);
    const size_t size = mote_arena_extent(&allocator_);
    ASAN_UNPOISON_MEMORY_REGION(allocator_.bytes, size);
    snapshot.assign({allocator_.bytes, size});
    snapshot.used.assign(allocator_.used, allocator_.used + allocator_.words);
    mote_arena_poison_holes(&allocator_);
}

void Arena::restore(const Snapshot& snapshot) {
    clear();
    ASAN_UNPOISON_MEMORY_REGION(allocator_.bytes, snapshot.size());
    char* next = allocator_.bytes;
    for (const std::string& block : snapshot.blocks) next += block.copy(next, block.size());
    std::ranges::copy(snapshot.used, allocator_.used);
    allocator_.words = snapshot.used.size();
    mote_arena_poison_holes(&allocator_);
}

}  // namespace mote
