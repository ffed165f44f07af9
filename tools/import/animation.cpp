#include "tools/import/animation.hpp"

#include <algorithm>

#include "runtime/base/bytes.hpp"

namespace mote {

void expect_within(const Limit& limit, uint64_t amount) {
    if (amount > limit.most) throw BadData(limit.excess(std::min<uint64_t>(amount, SIZE_MAX)));
}

void expect_possible_frames(int width, int height, size_t count) {
    expect_data(width > 0 && height > 0 && count > 0, "the picture is empty");
    expect_within(limit::picture_side, std::max(width, height));
    expect_within(limit::animation_frames, count);
    expect_within(limit::animation_pixels, uint64_t{count} * width * height);
}

}  // namespace mote
