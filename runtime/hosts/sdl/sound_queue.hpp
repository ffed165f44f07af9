// Carries samples from the console's clock to the sound device's.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace mote {

// No two clocks agree, so a plain queue would run dry or fall ever further behind. This one resamples to
// the device's rate, and plays a little faster or slower to keep about 26 ms of sound in hand.
class SoundQueue {
public:
    explicit SoundQueue(int device_rate);

    void push(std::span<const int16_t> samples);
    // Always fills `out`. After running dry it gives silence until it has enough in hand again.
    void pull(std::span<int16_t> out);

    // The console's samples that are waiting.
    int size() const { return static_cast<int>(samples_.size()); }

private:
    void keep_newest(int count);

    double nominal_step_;  // Console samples to a device sample.
    std::vector<int16_t> samples_;
    double position_ = 0;  // Between the second and third of `samples_`.
    double average_size_ = 0;
    bool playing_ = false;
    int16_t last_ = 0;
};

}  // namespace mote
