// Where the picture goes in a terminal, and at what size. A character cell shows two square dots, one above
// the other. At a scale of 1, a dot is one of the console's pixels.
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

    // Centres the picture at the largest whole scale that fits. If none fits, the picture is shrunk, and the
    // last row is left free for a hint.
    static Layout fit(Point size, std::optional<int> largest_scale = {});

    bool is_shrunk() const { return side < screen_side; }
    Point pixel_at(Point cell) const;  // The console's pixel under a cell. It may be off the screen.

    bool operator==(const Layout&) const = default;
};

// Scales the picture to `side` by `side` dots of 0xRRGGBB, row by row. A dot is the mean of the pixels under
// it, so that thin lines do not vanish.
std::vector<uint32_t> resample(const Picture& picture, int side);

}  // namespace mote
