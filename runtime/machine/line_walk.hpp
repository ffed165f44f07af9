// Finds the pixels of a straight line, for `line` and `tline`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "runtime/machine/geometry.hpp"

namespace mote {

enum class LineStyle : uint8_t {
    pico8,     // The console's: its step is rounded toward zero, so some pixels are one off.
    bresenham  // The nearest pixel, exactly.
};

// The pixels of a line, both ends included, and the same whichever end comes first. Only those inside
// `clip` are walked, and no line takes more than 128 steps to find them.
class LineWalk {
public:
    LineWalk(Point from, Point to, Rect clip, LineStyle style) {
        const bool upward = to.y < from.y;
        const Point top = upward ? to : from;
        const Point reach = upward ? from - to : to - from;
        const int length = std::max(std::abs(reach.x), reach.y);

        // The steps from the top end that are level with the clip rectangle along the longer axis.
        int first = clip.top - top.y;
        int last = clip.bottom - 1 - top.y;
        if (length > reach.y) {
            first = reach.x > 0 ? clip.left - top.x : top.x - (clip.right - 1);
            last = first + clip.width() - 1;
        }
        first = std::max(first, 0);
        last = std::min(last, length);
        remaining_ = last - first + 1;

        // Walk away from `from`, because a texture is counted from there.
        const int start = upward ? last : first;
        skipped_ = upward ? length - last : first;
        step_x_ = step(reach.x, length, style);
        step_y_ = step(reach.y, length, style);
        x_ = top.x * one + one / 2 + start * step_x_;
        y_ = top.y * one + one / 2 + start * step_y_;
        if (upward) {
            step_x_ = -step_x_;
            step_y_ = -step_y_;
        }

        for (; !done() && !clip.contains(position()); advance()) ++skipped_;
        while (!done() && !clip.contains(position(remaining_ - 1))) --remaining_;
    }

    // How many pixels lie between the line's first end and the first one walked.
    int skipped() const { return skipped_; }

    int remaining() const { return std::max(remaining_, 0); }
    bool done() const { return remaining_ <= 0; }
    Point position(int ahead = 0) const {
        return {static_cast<int>((x_ + ahead * step_x_) >> fraction_bits),
                static_cast<int>((y_ + ahead * step_y_) >> fraction_bits)};
    }
    void advance() {
        x_ += step_x_;
        y_ += step_y_;
        --remaining_;
    }

private:
    // With this many bits, rounding a step never moves a pixel, even on the longest possible line.
    static constexpr int fraction_bits = 40;
    static constexpr int64_t one = int64_t{1} << fraction_bits;

    static int64_t step(int distance, int length, LineStyle style) {
        if (distance == 0) return 0;
        if (std::abs(distance) == length) return distance > 0 ? one : -one;
        if (style == LineStyle::pico8) return int64_t{distance} * 0x10000 / length * (one >> 16);
        return (distance * one + (distance > 0 ? length - 1 : 0)) / length;
    }

    int64_t x_, y_, step_x_, step_y_;
    int remaining_, skipped_;
};

}  // namespace mote
