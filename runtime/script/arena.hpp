#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace mote {

// The allocator of a Lua heap. All objects lie in one block of memory, so that a snapshot is a copy of it.
//
// The block is made of granules of 16 bytes, with a bit for each that says whether it is in use. Freeing
// clears bits, so neighbouring holes join with no further work. Allocation moves through the holes in address
// order, and starts from the lowest again after each collection.
class Arena {
public:
    // The objects in it point to one another, so it can be restored only into the arena that it came from.
    struct Snapshot {
        std::vector<std::byte> bytes;
        std::vector<uint64_t> used;
    };

    explicit Arena(size_t capacity);
    ~Arena();

    // Allocates, resizes or, if new_size is 0, frees, as Lua asks of a lua_Alloc. Gives null when full.
    void* resize(void* block, size_t old_size, size_t new_size);
    // Makes allocation look for holes from the lowest address again.
    void start_over();
    // Frees everything.
    void clear();

    // The bytes from the start of the arena to the end of the last block in use.
    size_t extent() const { return last_used() * granule; }

    void save(Snapshot& snapshot);
    void restore(const Snapshot& snapshot);

private:
    static constexpr size_t granule = 16;

    // Granules that are marked as used, but not handed out yet.
    struct Hole {
        size_t next = 0;
        size_t end = 0;
    };

    void* allocate(size_t count);
    void release(size_t first, size_t count);
    bool claim_next_hole(Hole& hole, size_t count, size_t most);
    void mark(size_t first, size_t end, bool used);
    size_t find(size_t from, size_t limit, bool used) const;
    size_t last_used() const;
    void poison_holes();

    size_t granules_;
    std::unique_ptr<std::byte[]> bytes_;
    std::vector<uint64_t> used_;  // Granules past its end are free.
    Hole small_;
    Hole large_;  // Kept apart, so that a large block does not make the small ones skip their holes.
};

}  // namespace mote
