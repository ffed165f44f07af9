#include "runtime/script/arena.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

// AddressSanitizer sees the arena as one block, so it must be told which parts are free.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

namespace mote {
namespace {

// Small blocks are cut one after another from a hole that is claimed at once. Both sizes are in granules.
constexpr size_t largest_small = 16;
constexpr size_t small_claim = 1024;

}  // namespace

// The bytes are left untouched, so the system lends pages only as they come into use.
Arena::Arena(size_t capacity) : granules_(capacity / granule), bytes_(new std::byte[capacity]) {}

Arena::~Arena() {
    clear();
}

void* Arena::resize(void* block, size_t old_size, size_t new_size) {
    const size_t wanted = (new_size + granule - 1) / granule;
    if (block == nullptr) return wanted == 0 ? nullptr : allocate(wanted);

    const size_t first = (static_cast<std::byte*>(block) - bytes_.get()) / granule;
    const size_t held = (old_size + granule - 1) / granule;
    if (wanted <= held) {
        release(first + wanted, held - wanted);
        return wanted == 0 ? nullptr : block;
    }
    void* moved = allocate(wanted);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, block, old_size);
    release(first, held);
    return moved;
}

void* Arena::allocate(size_t count) {
    const bool is_small = count <= largest_small;
    Hole& hole = is_small ? small_ : large_;
    if (hole.end - hole.next < count && !claim_next_hole(hole, count, is_small ? small_claim : count)) {
        return nullptr;
    }
    std::byte* block = &bytes_[hole.next * granule];
    hole.next += count;
    ASAN_UNPOISON_MEMORY_REGION(block, count * granule);
    return block;
}

void Arena::release(size_t first, size_t count) {
    mark(first, first + count, false);
    ASAN_POISON_MEMORY_REGION(bytes_.get() + first * granule, count * granule);
}

bool Arena::claim_next_hole(Hole& hole, size_t count, size_t most) {
    mark(hole.next, hole.end, false);
    hole.end = hole.next;
    for (size_t from = hole.next; from < granules_;) {
        const size_t first = find(from, granules_, false);
        from = find(first, std::min(first + most, granules_), true);
        if (from - first < count) continue;
        hole = {first, from};
        if (used_.size() * 64 < from) used_.resize((from + 63) / 64);
        mark(first, from, true);
        return true;
    }
    return false;
}

void Arena::mark(size_t first, size_t end, bool used) {
    while (first < end) {
        const size_t count = std::min(end - first, 64 - first % 64);
        const uint64_t bits = ~uint64_t{0} >> (64 - count) << (first % 64);
        used_[first / 64] = used ? used_[first / 64] | bits : used_[first / 64] & ~bits;
        first += count;
    }
}

// The first granule in [from, limit) that is in use, or that is free; else `limit`.
size_t Arena::find(size_t from, size_t limit, bool used) const {
    for (; from < limit && from / 64 < used_.size(); from += 64 - from % 64) {
        const uint64_t matches = (used ? used_[from / 64] : ~used_[from / 64]) >> (from % 64);
        if (matches != 0) return std::min(from + std::countr_zero(matches), limit);
    }
    return used ? limit : std::min(from, limit);
}

size_t Arena::last_used() const {
    size_t words = used_.size();
    while (words > 0 && used_[words - 1] == 0) --words;
    return words == 0 ? 0 : words * 64 - std::countl_zero(used_[words - 1]);
}

void Arena::start_over() {
    mark(small_.next, small_.end, false);
    small_ = large_ = {};
}

void Arena::clear() {
    ASAN_UNPOISON_MEMORY_REGION(bytes_.get(), used_.size() * 64 * granule);
    used_.clear();
    small_ = large_ = {};
}

void Arena::poison_holes() {
    const size_t end = used_.size() * 64;
    for (size_t first = find(0, end, false), last = 0; first < end; first = find(last, end, false)) {
        last = find(first, end, true);
        ASAN_POISON_MEMORY_REGION(bytes_.get() + first * granule, (last - first) * granule);
    }
}

void Arena::save(Snapshot& snapshot) {
    mark(small_.next, small_.end, false);
    small_.end = small_.next;
    const size_t size = extent();
    ASAN_UNPOISON_MEMORY_REGION(bytes_.get(), size);
    snapshot.bytes.assign(bytes_.get(), bytes_.get() + size);
    snapshot.used = used_;
    poison_holes();
}

void Arena::restore(const Snapshot& snapshot) {
    clear();
    ASAN_UNPOISON_MEMORY_REGION(bytes_.get(), snapshot.bytes.size());
    std::copy(snapshot.bytes.begin(), snapshot.bytes.end(), bytes_.get());
    used_ = snapshot.used;
    poison_holes();
}

}  // namespace mote
