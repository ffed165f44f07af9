// What a picture file holds, in full colour: one frame or many.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/base/limits.hpp"

namespace mote {

struct TrueColourPicture {
    int width = 0;
    int height = 0;
    std::vector<uint32_t> pixels;  // Row by row, as 0xAARRGGBB.
};

struct Animation {
    struct Frame {
        TrueColourPicture picture;
        int milliseconds = 0;
    };

    // A named run of frames. Both ends are included.
    struct Tag {
        std::string name;
        int first = 0;
        int last = 0;
        bool is_reversed = false;
        bool is_ping_pong = false;
    };

    std::vector<Frame> frames;  // At least one, all of one size.
    std::vector<Tag> tags{};
};

namespace limit {
constexpr Limit animation_frames{sprite_frames.most, "frames in the picture"};
constexpr Limit animation_pixels{1 << 24, "pixels in all frames"};
// This bounds both the work of drawing and the bytes that are unpacked, which are at most four to a pixel.
constexpr Limit layer_pixels{1 << 26, "pixels in the layers of all frames"};
}  // namespace limit

// Throws BadData if `amount` is past the limit.
void expect_within(const Limit& limit, uint64_t amount);

// The same for the limits on that many frames of that size.
void expect_possible_frames(int width, int height, size_t count);

}  // namespace mote
