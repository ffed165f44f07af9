#include "runtime/machine/assets.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace mote {

void set_ticks(Sprite& sprite, std::vector<int> ticks) {
    sprite.ticks = ticks.empty() ? 0 : ticks.front();
    if (std::ranges::adjacent_find(ticks, std::not_equal_to()) == ticks.end()) ticks.clear();
    sprite.frame_ticks = std::move(ticks);
}

int frame_after(const Sprite& sprite, uint64_t updates) {
    const std::vector<int>& ticks = sprite.frame_ticks;
    if (ticks.empty())
        return sprite.ticks > 0 ? static_cast<int>(updates / sprite.ticks % sprite.frames.size()) : 0;
    int frame = 0;
    auto left = static_cast<int>(updates % std::reduce(ticks.begin(), ticks.end()));
    while (left >= ticks[frame]) left -= ticks[frame++];
    return frame;
}

}  // namespace mote
