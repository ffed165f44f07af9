// Where the picture goes in a terminal. A cell shows two dots, one above the other.
#pragma once

#include <optional>
#include <vector>

#include "runtime/machine/geometry.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

struct Layout {
    Point size;    // Of the terminal, in cells.
    Point corner;  // The picture's first cell, from 0.
    int side = 0;  // Of the picture, in dots. It is even.

    // In the middle, at the largest whole scale that fits. Failing that it shrinks, and leaves the last row.
    static Layout fit(Point size, std::optional<int> largest_scale = {});

    bool is_shrunk() const { return side < screen_side; }
    Point pixel_at(Point cell) const;  // It may be off the console's screen.

    bool operator==(const Layout&) const = default;
};

// Rows of 0xRRGGBB. A dot is the mean of the pixels under it, so that nothing thin goes missing.
std::vector<uint32_t> resample(const Picture& picture, int side);

}  // namespace mote
