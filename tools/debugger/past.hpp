// The play so far, as a debugger keeps it: what was done to the console, and snapshots from which to do it
// again.
#pragma once

#include <compare>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "runtime/console/console.hpp"

namespace mote {

// One thing that is done to a console.
struct Segment {
    enum class Kind {
        frame,
        rest_of_frame,  // Of one that the user has changed in the middle.
        call,           // By a test. Its snapshot has the call ready to run.
        test_line,      // Nothing is done: a test is about to run a line of its own.
        test_failure,   // Nor here.
    };

    Kind kind = Kind::frame;
    Input input{};
    bool stops_after_init = false;
    std::shared_ptr<const Failure> test{};  // Where the test is, with the locals of its calls.
};

// A place in the play: after so many instructions of a segment. Before the segment has begun, the step is -1.
struct Position {
    static constexpr int64_t end = INT64_MAX;

    int64_t segment = 0;
    int64_t step = 0;

    auto operator<=>(const Position&) const = default;
};

class Past {
public:
    static constexpr size_t most_segments = size_t{10} * 60 * frames_per_second;
    static constexpr size_t most_bytes = 256 << 20;

    // It forgets all, and the next segment has this number.
    void start_at(int64_t number);
    // Unless the console is there by the last segment alone, it must be given, for a snapshot that is never
    // dropped.
    void add(Segment segment, Console* changed);

    int64_t first() const { return first_; }
    int64_t end() const { return first_ + std::ssize(segments_); }
    const Segment& operator[](int64_t number) const { return segments_[number - first_]; }

    // Call when the console is at the start of a segment, with the cycles of the one before. Takes a snapshot
    // if a replay from the last would be too long.
    void note_start(int64_t number, int64_t cycles, Console& console);
    // Whether the console must be restored to get to the start of this one.
    bool starts_afresh(int64_t number) const;
    // The last segment, up to this one, that has a snapshot.
    int64_t snapshot_before(int64_t number) const;
    void restore(int64_t number, Console& console);

private:
    struct Kept {
        Console::Snapshot snapshot;
        std::vector<Value> held;  // What a test was keeping alive. Its own list has changed since.
        bool is_needed = false;
        size_t bytes = 0;
    };

    void keep(int64_t number, Console& console, bool is_needed);
    void make_room(int64_t near);

    std::deque<Segment> segments_;
    int64_t first_ = 0;
    std::map<int64_t, Kept> snapshots_;
    size_t bytes_ = 0;
    int64_t cycles_since_snapshot_ = 0;
    std::vector<Value> held_;  // By the console, since the last restore.
};

}  // namespace mote
