// Rollback. This console is a copy of the true game that runs at once, on a guess of the others' buttons:
// that they are still as last heard. When the real ones arrive and differ, it restores the snapshot before
// that frame and runs forward again. Its events are ignored, so a wrong guess has no effect but on the screen
// and the speaker.
#pragma once

#include <deque>
#include <memory>

#include "runtime/netplay/input_table.hpp"
#include "runtime/netplay/shared_files.hpp"

namespace mote {

class Rollback {
public:
    // The game waits, rather than guess further than this.
    static constexpr int most_guessed_frames = 15;

    // Starts as a copy of `game`. `builtins` and `files` must outlive it. Throws StateError.
    Rollback(const Builtins& builtins, SharedFiles& files, Console& game);

    // Puts right what was guessed wrongly, and then runs on until the console is at `target`. The true game
    // is at `final_frame`. It stops short of a later frame that reads a file which has not been shared yet.
    void run_to(int64_t target, const InputTable& inputs, int64_t final_frame);

    Console& console() { return *console_; }
    // The last sample before those of the console's last frame, as the sound now is.
    std::optional<int16_t> sample_before() const { return sample_before_; }
    int64_t frames_repeated() const { return frames_repeated_; }

private:
    // A frame that has been run, and is not final.
    struct OpenFrame {
        Input input;
        std::unique_ptr<Console::Snapshot> before;

        int64_t frame() const { return before->state.frame; }
    };

    bool step(const Input& input, bool is_final);
    void go_back_to(size_t index);

    SharedFiles& files_;
    std::unique_ptr<Console> console_;
    std::deque<OpenFrame> open_frames_;
    std::vector<std::unique_ptr<Console::Snapshot>> spare_snapshots_;  // Their memory is used again.
    std::optional<int16_t> sample_before_;
    int64_t frames_repeated_ = 0;
};

}  // namespace mote
