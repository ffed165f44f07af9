#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/vm/arena.h"

namespace mote {

// Owns the memory of a Lua heap, and copies it for snapshots. runtime/vm/arena.h allocates from it.
class Arena {
public:
    // The objects in it point to one another, so it can be restored only into the arena that it came from.
    struct Snapshot {
        // The bytes are in blocks of one size. So as a heap swells and shrinks, its snapshots use the same
        // memory again. New pages from the system would cost more than the copy does.
        static constexpr size_t block_size = 32 << 10;

        void assign(std::string_view bytes);
        size_t size() const {
            return blocks.empty() ? 0 : (blocks.size() - 1) * block_size + blocks.back().size();
        }

        std::vector<std::string> blocks;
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
