#pragma once

#include <deque>
#include <optional>
#include <string>

#include "runtime/replay/history.hpp"

namespace mote {

// The last seconds of the screen, for a GIF. A cart can have it start at a moment of its own choosing.
class RecentVideo {
public:
    // By default it holds 8 seconds, or up to 120 from a start.
    explicit RecentVideo(std::optional<int> seconds = {})
        : most_frames_(seconds.value_or(8) * frames_per_second),
          most_frames_from_start_(seconds.value_or(120) * frames_per_second) {}

    // Call after each step.
    void follow(const ConsoleState& state);

    // If it `follows_flips`, there is one picture for each flip, however long that took.
    void start(const ConsoleState& state, bool follows_flips);
    void follow_clock() { flips_seen_.reset(); }

    // After a jump in time, makes it the seconds that lead up to the present.
    void restart(const History& history);

    // Call before each GIF that the cart asks for. These may overlap, so a cart could have one long video
    // encoded again and again. Once they have repeated four minutes in all, this drops what the last one
    // held.
    void limit_repeats();

    void write(const std::string& path, int scale) const;

private:
    struct Shot {
        Screen screen;
        int frames;
    };

    void add_frame(const Screen& screen);
    void keep_last(int frames);

    std::deque<Shot> shots_;
    int frames_ = 0;
    int new_frames_ = 0;  // The last of those, which no GIF of the cart's has held.
    int repeats_left_ = 4 * 60 * frames_per_second;
    int most_frames_;
    int most_frames_from_start_;
    std::optional<int64_t> flips_seen_;  // The console's count, while the video follows it and not the clock.
};

}  // namespace mote
