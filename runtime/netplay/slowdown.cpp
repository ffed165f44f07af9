#include "runtime/netplay/slowdown.hpp"

#include <algorithm>
#include <utility>

namespace mote {
namespace {

constexpr int slow_ticks = 40;
constexpr int settling_ticks = 30;  // For the other side to notice, and for the lead to be measured anew.
constexpr double least_lead = 0.9;

}  // namespace

bool Slowdown::begin_tick(double lead) {
    forget_samples();
    ticks_left_ = std::max(ticks_left_ - 1, -settling_ticks);
    if (ticks_left_ == -settling_ticks && lead > least_lead) ticks_left_ = slow_ticks;
    if (ticks_left_ != 1) return true;
    stretch(SIZE_MAX);
    waiting_.clear();
    fortieths_ = 0;
    return false;
}

void Slowdown::play(std::span<const int16_t> samples, std::optional<int16_t> sample_before) {
    if (samples.empty()) return;
    constexpr int fade = 64;
    const int gap = sample_before ? last_sample_ - *sample_before : 0;
    for (int left = fade; const int16_t sample : samples) {
        const int smoothed = sample + gap * std::max(--left, 0) / fade;
        waiting_.push_back(static_cast<int16_t>(std::clamp<int>(smoothed, INT16_MIN, INT16_MAX)));
    }
    last_sample_ = samples.back();
    if (ticks_left_ > 0) return stretch(samples.size());
    heard_ = std::exchange(waiting_, {});
}

void Slowdown::stretch(size_t most) {
    for (; heard_.size() < most && fortieths_ / slow_ticks < waiting_.size(); fortieths_ += slow_ticks - 1) {
        const size_t index = fortieths_ / slow_ticks;
        const int from = waiting_[index], to = waiting_[std::min(index + 1, waiting_.size() - 1)];
        const int part = static_cast<int>(fortieths_ % slow_ticks);
        heard_.push_back(static_cast<int16_t>(from + (to - from) * part / slow_ticks));
    }
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<int>(fortieths_ / slow_ticks));
    fortieths_ %= slow_ticks;
}

}  // namespace mote
