#include "runtime/hosts/sdl/sound_queue.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

// Sizes are in the console's samples, and count what is left after a pull.
constexpr int target_size = 580;  // Half a frame, and enough for a frame to come 18 ms late.
constexpr int max_size = 1250;
constexpr int capacity = sample_rate / 4;

constexpr double smoothing_samples = sample_rate / 2.0;
constexpr double speed_per_sample = 0.01 / 120;  // Each 120 samples too many play 1% faster.
constexpr double max_speed_change = 0.03;

// The Catmull-Rom curve through four samples, a fraction `t` of the way from the second to the third.
int16_t interpolate(const int16_t* s, double t) {
    const double cubic = 3 * (s[1] - s[2]) + s[3] - s[0];
    const double square = 2 * s[0] - 5 * s[1] + 4 * s[2] - s[3];
    const double value = s[1] + t / 2 * (s[2] - s[0] + t * (square + t * cubic));
    return static_cast<int16_t>(std::lround(std::clamp(value, -32768.0, 32767.0)));
}

}  // namespace

SoundQueue::SoundQueue(int device_rate) : nominal_step_(static_cast<double>(sample_rate) / device_rate) {}

void SoundQueue::push(std::span<const int16_t> samples) {
    samples_.insert(samples_.end(), samples.begin(), samples.end());
    keep_newest(capacity);
}

void SoundQueue::pull(std::span<int16_t> out) {
    const int wanted = static_cast<int>(static_cast<double>(out.size()) * nominal_step_);
    if (size() - wanted > max_size || (!playing_ && size() - wanted >= target_size)) {
        keep_newest(wanted + target_size + sample_rate / 120);
        average_size_ = target_size;
        playing_ = true;
    }

    const double excess = average_size_ - target_size;
    const double step =
        nominal_step_ * (1 + std::clamp(excess * speed_per_sample, -max_speed_change, max_speed_change));
    for (int16_t& sample : out) {
        const int index = static_cast<int>(position_);
        playing_ = playing_ && index + 4 <= size();
        if (playing_) {
            last_ = interpolate(&samples_[index], position_ - index);
            position_ += step;
        } else {
            last_ = static_cast<int16_t>(last_ * 31 / 32);  // A jump to zero would click.
        }
        sample = last_;
    }

    const int used = static_cast<int>(position_);
    position_ -= used;
    keep_newest(std::max(0, size() - used));
    average_size_ += (size() - average_size_) * std::min(1.0, wanted / smoothing_samples);
}

void SoundQueue::keep_newest(int count) {
    if (size() > count) samples_.erase(samples_.begin(), samples_.end() - count);
}

}  // namespace mote
