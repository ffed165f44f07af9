// The last minute of a play, in bounded memory.
//
// Pictures and states are kept apart. There is a picture of every other frame, so showing the past costs
// nothing however heavy the cart is. There are only as many snapshots as fit, closer together near the
// present; a state between two of them is reached by repeating the input.
#pragma once

#include <deque>
#include <list>

#include "runtime/console/console.hpp"

namespace mote {

class History {
public:
    static constexpr int span = 60 * frames_per_second;
    static constexpr int frames_per_shot = 2;
    static constexpr size_t budget = 52'000'000;  // Bytes; the rest of 64 MB is for the allocator.

    struct Shot {
        int64_t frame;
        Screen screen;
        PauseMenu menu;
    };

    // Call at the start and after each step.
    void follow(Console& console);
    void forget_after(int64_t frame);

    // Oldest first. There is a snapshot at or before each.
    const std::deque<Shot>& shots() const { return shots_; }

    void restore_latest_snapshot(Console& console);

    size_t bytes() const { return shots_.size() * sizeof(Shot) + snapshot_bytes(); }

private:
    // Large blocks of ever different sizes would leave the host's memory half holes. A deque is small ones.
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
    Console::Snapshot in_transit_;
};

}  // namespace mote
