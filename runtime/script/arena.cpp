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

void Arena::save(Snapshot& snapshot) {
    mote_arena_mark(&allocator_, 0, (allocator_.next - allocator_.bytes) / MOTE_GRANULE);
    const size_t size = mote_arena_extent(&allocator_);
    const auto* bytes = reinterpret_cast<const std::byte*>(allocator_.bytes);
    ASAN_UNPOISON_MEMORY_REGION(bytes, size);
    // A snapshot is often used again for a heap that has grown a little.
    snapshot.bytes.clear();
    if (snapshot.bytes.capacity() < size) snapshot.bytes.reserve(size + size / 8);
    snapshot.bytes.assign(bytes, bytes + size);
    snapshot.used.assign(allocator_.used, allocator_.used + allocator_.words);
    mote_arena_poison_holes(&allocator_);
}

void Arena::restore(const Snapshot& snapshot) {
    clear();
    ASAN_UNPOISON_MEMORY_REGION(allocator_.bytes, snapshot.bytes.size());
    std::copy_n(snapshot.bytes.data(), snapshot.bytes.size(), reinterpret_cast<std::byte*>(allocator_.bytes));
    std::ranges::copy(snapshot.used, allocator_.used);
    allocator_.words = snapshot.used.size();
    mote_arena_poison_holes(&allocator_);
}

}  // namespace mote
