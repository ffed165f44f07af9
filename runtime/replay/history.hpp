// The last minute of a play, kept in bounded memory for rewinding.
//
// Pictures and states are kept apart. A shot is the picture of one frame. There is one for every other frame,
// so showing the past runs no cart code, however heavy the cart is. A snapshot is a whole state. There are
// only as many as fit, with gaps that grow with their age, and a state between two of them is reached by
// replaying the input. While the player rewinds, the gap ahead is filled again, so that going on is quick.
//
// Gaps are measured in work, which stands for the time that a replay takes: a frame's cycles, but never less
// than half of a frame's usual budget.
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
        int64_t work;  // Since the history began.
        Screen screen;
        PauseMenu menu;
    };

    // Call at the start and after each step, whether of a new frame or of one that is replayed.
    void follow(Console& console);
    void forget_after(int64_t frame);

    // The shots, oldest first. Each has a snapshot at or before its frame.
    const std::deque<Shot>& shots() const { return shots_; }

    // Brings the console as close to `frame` as a snapshot can, unless it is closer already.
    void approach(int64_t frame, Console& console);

    // The first and the last frame of the gap that a rewind is about to enter, if it is too long.
    std::optional<std::pair<int64_t, int64_t>> gap_ahead() const;

    static int64_t work_of_last_step(const Console& console);

    size_t bytes() const { return shots_.size() * sizeof(Shot) + snapshot_bytes(); }

private:
    struct Kept : Console::Snapshot {
        int64_t work = 0;
    };

    // The first snapshot after that frame.
    std::list<Kept>::iterator after(int64_t frame);
    void keep_snapshot(Console& console);
    std::list<Kept>::iterator least_useful_snapshot();
    size_t snapshot_bytes() const;

    std::deque<Shot> shots_;
    std::list<Kept> snapshots_;
    // One that was dropped. Using its memory again keeps the host's from fragmenting.
    std::list<Kept> spare_;
    int64_t frame_ = -1;  // Where the console was last seen, and the work up to there.
    int64_t work_ = 0;
};

}  // namespace mote
