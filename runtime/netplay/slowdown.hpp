// Slows the side that is ahead, by one frame at a time, and keeps its sound whole meanwhile.
//
// To leave out a frame would leave a gap in the sound. So for 40 ticks the sound is played a fortieth slower,
// and what is left over fills the last of them, in which the game stands still.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace mote {

class Slowdown {
public:
    // Call at the start of each tick, with the frames by which this side is ahead. Returns whether the game
    // is to go on by a frame.
    bool begin_tick(double lead);

    // Then call with that frame's sound, if it was run. `sample_before` is the one that leads into it. After
    // a rollback that is not the one that was heard, and the step between the two is smoothed away.
    void play(std::span<const int16_t> samples, std::optional<int16_t> sample_before);

    // The sound of this tick.
    std::span<const int16_t> samples() const { return heard_; }
    void forget_samples() { heard_.clear(); }

private:
    void stretch(size_t most);

    int ticks_left_ = 0;  // Of slowing. Below 0, it counts the ticks since.
    std::vector<int16_t> waiting_;
    size_t fortieths_ = 0;  // How far into the first of them the sound has got.
    std::vector<int16_t> heard_;
    int16_t last_sample_ = 0;
};

}  // namespace mote
