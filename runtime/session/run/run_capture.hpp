#pragma once

#include <optional>

#include "runtime/session/driver.hpp"
#include "runtime/session/run/frame_capture.hpp"
#include "runtime/session/run/report.hpp"
#include "runtime/session/run/run_options.hpp"

namespace mote {

// The files that the options of a run ask for: its recording, state, footage, screenshot, profile and report.
class RunCapture {
public:
    // Opens them all, so that a bad path is told before a long run and not after it. Throws FileError, as
    // does `finish`. Both arguments must outlive it.
    RunCapture(const Builtins& builtins, const RunOptions& options);

    Profiler* profiler() { return profile_ ? &profiler_ : nullptr; }

    // Call after each step.
    void follow(Console& console);
    // Call in its place for a frame that is not the console's.
    void follow_silence(const Picture& picture);

    // Call when a game is left or a state is loaded over it. If there are `files`, the recording holds them.
    void keep_play(Driver& driver, std::shared_ptr<CartSource> carts, const SharedFiles* files);

    void finish(const Console& console, const Picture& picture, const Ending& ending);

private:
    struct KeptPlay {
        std::shared_ptr<const Cart> cart;
        std::shared_ptr<CartSource> carts;
        Recording recording;
    };

    // Plays the games again if any went back in time, so that the frames which were undone are left out.
    void retake_frames();
    void write_recordings();
    void write_state();

    const Builtins& builtins_;
    const RunOptions& options_;
    FrameCapture frames_;
    Profiler profiler_;
    std::vector<KeptPlay> plays_;
    std::string last_state_;  // Plain.
    std::string why_no_state_ = "no game was played";
    bool has_jumped_ = false;
    int peak_memory_ = 0;

    std::optional<OutputFile> profile_;
    std::optional<OutputFile> record_;
    std::optional<OutputFile> state_;
    std::optional<OutputFile> report_;
    std::optional<OutputFile> screenshot_;
};

}  // namespace mote
