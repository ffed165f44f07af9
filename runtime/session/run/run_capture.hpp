#pragma once

#include <optional>

#include "runtime/session/driver.hpp"
#include "runtime/session/run/frame_capture.hpp"
#include "runtime/session/run/report.hpp"
#include "runtime/session/run/run_options.hpp"

namespace mote {

// The files that the options of a run ask for: its recording, footage, screenshot, profile and report.
class RunCapture {
public:
    // Opens them all, so that a bad path is told before a long run and not after it. Throws FileError, as
    // does `finish`. `options` must outlive it.
    explicit RunCapture(const RunOptions& options);

    Profiler* profiler() { return profile_ ? &profiler_ : nullptr; }

    // Call after each step.
    void follow(Console& console);

    // Call when a game is left. The recording is of the last one, and never of the launcher.
    void keep_recording(const Driver& driver);

    // Plays the game again for the footage, which has frames that were undone by going back in time.
    void retake_footage(const Builtins& builtins, const Driver& driver, CartSource& carts);

    void finish(const Console& console, const Picture& picture, const Ending& ending);

private:
    const RunOptions& options_;
    Profiler profiler_;
    std::optional<Recording> recording_;
    int peak_memory_ = 0;

    std::optional<OutputFile> profile_;
    std::optional<OutputFile> record_;
    std::optional<OutputFile> report_;
    std::optional<OutputFile> screenshot_;
    std::optional<FrameCapture> footage_;
};

}  // namespace mote
