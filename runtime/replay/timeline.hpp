// Steps a console and records its input, so that the play can be rewound, quick-saved and written out.
//
// The timeline's present is the frame that the player sees. Going back moves the present at once and shows a
// stored picture, but leaves the console where it was. `catch_up` then brings the console to the present, by
// restoring a snapshot and replaying the input since. After any such moves, `inputs` still leads from the
// start to the present.
#pragma once

#include <optional>

#include "runtime/replay/history.hpp"
#include "runtime/replay/input_log.hpp"

namespace mote {

class Timeline {
public:
    // How much of the past is kept. A recording or a quick load needs `inputs`, and rewinding needs
    // `history`, which includes the inputs.
    enum class Keeps { nothing, inputs, history };

    // `console` must not have been stepped yet, and from now on must be stepped only through the timeline.
    Timeline(Console& console, Keeps keeps);

    // Catches up, records the input and calls Console::step_until. Returns whether the frame is finished.
    bool step(const Input& input, StopPoint stop = {});

    // Move the present back: `rewind` to the previous stored picture, and `step_back` by one frame. They
    // return false if the history goes back no further.
    bool rewind();
    bool step_back();

    // Call while rewinding. It replays a few frames of the past, so that catching up will be quick.
    void fill_history();

    // Brings the console to the present, but runs at most `most_frames`. Returns whether it has arrived.
    bool catch_up(int64_t most_frames = INT64_MAX);

    // Call when the console has been changed other than by a step, which outdates the history and the quick
    // save. The inputs are kept.
    void forget_snapshots();

    // Call when a state has been loaded. The play then starts at that state's frame, and has no past.
    void start_here();

    void quick_save();
    bool quick_load();  // False if nothing has been saved.

    int64_t frame() const { return target_.value_or(console_.frame()); }
    const Picture& picture() { return target_ ? preview_ : console_.picture(); }
    InputLog inputs() const;
    int jumps() const { return jumps_; }  // How often the present has moved other than by a step.
    const History& history() const { return history_; }

private:
    struct QuickSave {
        Console::Snapshot snapshot;
        InputLog inputs;            // The inputs that lead to the snapshot.
        bool is_abandoned = false;  // The play has since gone back before it, and had different input.
    };

    void go_back_to(int64_t frame);
    void follow_console();

    Console& console_;
    Keeps keeps_;
    History history_;
    InputLog inputs_;
    std::unique_ptr<QuickSave> saved_;
    std::optional<int64_t> target_;  // The present, while the console is elsewhere.
    Picture preview_{};
    int jumps_ = 0;
};

}  // namespace mote
