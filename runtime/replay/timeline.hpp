#pragma once

#include <optional>

#include "runtime/replay/history.hpp"
#include "runtime/replay/input_log.hpp"

namespace mote {

// A console's way through time. It notes the input, and goes back. However it has moved, its inputs lead
// from the start to the present.
class Timeline {
public:
    // A recording or a quick load needs the inputs, and rewinding needs a history too.
    enum class Keeps { nothing, inputs, history };

    // `console` must be at its start, and move only through this.
    Timeline(Console& console, Keeps keeps);

    // As Console::step_until.
    bool step(const Input& input, StopPoint stop = {});

    // These move the present at once, but leave the console to catch up. They give false at the history's
    // end.
    bool rewind();  // To the picture before.
    bool step_back();

    // Brings the console to the present, or so many frames nearer. Returns whether it is there.
    bool catch_up(int64_t most_frames = INT64_MAX);

    // For when the console has been changed other than by a step. The input is kept.
    void forget_snapshots();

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
        InputLog inputs;            // The way to it.
        bool is_abandoned = false;  // The play has since gone another way.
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
