#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/vm/arena.h"

namespace mote {

// Owns the memory of a Lua heap, and copies it for snapshots. runtime/vm/arena.h allocates from it.
class Arena {
public:
    // The objects in it point to one another, so it can be restored only into the arena that it came from.
    struct Snapshot {
        std::vector<std::byte> bytes;
        std::vector<uint64_t> used;
    };

    explicit Arena(size_t capacity);
    ~Arena();
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    mote_Arena* allocator() { return &allocator_; }

    // Frees everything.
    void clear();

    void save(Snapshot& snapshot);
    void restore(const Snapshot& snapshot);

private:
    std::unique_ptr<char[]> bytes_;
    std::unique_ptr<uint64_t[]> used_;
    mote_Arena allocator_;
};

}  // namespace mote
