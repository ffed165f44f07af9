// The last minute of a play, kept in bounded memory for rewinding.
//
// Pictures and states are kept apart. A shot is the picture of one frame. There is one for every other frame,
// so showing the past runs no cart code, however heavy the cart is. A snapshot is a whole state. There are
// only as many as fit, closer together near the present, and a state between two of them is reached by
// replaying the input.
#pragma once

#include <deque>
#include <list>

#include "runtime/console/console.hpp"

namespace mote {

class History {
public:
    static constexpr int span = 60 * frames_per_second;
    static constexpr int frames_per_shot = 2;
    // In bytes. It leaves room within 64 MB for the allocator's overhead.
    static constexpr size_t budget = 52'000'000;

    struct Shot {
        int64_t frame;
        Screen screen;
        PauseMenu menu;
    };

    // Call at the start and after each step.
    void follow(Console& console);
    void forget_after(int64_t frame);

    // The shots, oldest first. Each has a snapshot at or before its frame.
    const std::deque<Shot>& shots() const { return shots_; }

    void restore_latest_snapshot(Console& console);

    size_t bytes() const { return shots_.size() * sizeof(Shot) + snapshot_bytes(); }

private:
    // A stored snapshot. Its heap is in deques, which allocate small blocks, since large blocks of
    // ever-changing sizes would fragment the host's memory.
    struct Kept {
        int64_t frame;
        size_t bytes;
        ConsoleState state;
        std::deque<std::byte> heap;
        std::deque<uint64_t> heap_used;
    };

    void keep_snapshot(Console& console);
    void drop_least_useful_snapshot();
    size_t snapshot_bytes() const;

    std::deque<Shot> shots_;
    std::list<Kept> snapshots_;
    Console::Snapshot scratch_;
};

}  // namespace mote
