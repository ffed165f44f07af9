// Makes each effect of a cart happen once, and only if its frame really happened.
//
// A frame may be run and then undone: a libretro front end's run-ahead does that to hide input lag. So a
// frame's events wait here until it is final, and are then released to the host. A final frame may also be
// run again, after a rewind, and then the events that it has already released are left out. Two runs count as
// the same frame if all the input up to them is the same.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/console/event.hpp"

namespace mote {

// A point in a play: how many frames have been run, and a hash of all their input.
struct PlayPosition {
    int64_t frame = 0;
    uint64_t input_hash = 0;

    bool operator==(const PlayPosition&) const = default;
};

class EffectQueue {
public:
    // Whether a final frame can be run again, and what events it may give then.
    enum class Repeats {
        never,    // It is not run again, so nothing need be remembered.
        exactly,  // It gives the same events.
        // The code may have been edited, so it may give other events. Only the new ones are released.
        with_edits,
    };

    explicit EffectQueue(Repeats repeats) : repeats_(repeats) {}

    // From now on, a frame becomes final only when this many more have been run.
    void hold_for(int frames) { frames_held_ = frames; }

    // Takes the events of the frame that has just brought the console to `position`.
    void add(PlayPosition position, const std::vector<Event>& events);

    // Call when the console has jumped to `position`. Held frames after it are dropped. Returns true if that
    // is all it takes to undo the jump. False means that the saves which were released no longer match the
    // console, and the caller must bring them into line.
    bool go_to(PlayPosition position);

    void make_all_final();
    // Call when the console has gone on to another play, all of whose frames are new. None may be held.
    void start_at(PlayPosition position);

    // The events of the frames that have become final since the last call. Saves are among them even when a
    // frame is repeated, since they say what a save now holds.
    std::vector<Event> take_released() { return std::exchange(released_, {}); }

private:
    struct HeldFrame {
        PlayPosition position;
        std::vector<Event> events;
    };

    // A final frame that had events.
    struct PastFrame {
        uint64_t input_hash;
        std::vector<uint64_t> lines;  // A hash of each line that it released, if the code may be edited.
    };

    void release(PlayPosition position, const std::vector<Event>& events);
    void release_new_lines(const std::vector<Event>& events, PastFrame& past);

    Repeats repeats_;
    size_t frames_held_ = 0;
    std::deque<HeldFrame> held_;
    PlayPosition last_final_;
    std::map<int64_t, PastFrame> past_;  // By frame.
    std::set<std::string>
        rewritten_logs_;  // Those that an edited cart has started afresh since the last jump.
    std::vector<Event> released_;
};

}  // namespace mote
