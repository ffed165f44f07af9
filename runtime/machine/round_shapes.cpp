// Circles, ovals and rounded rectangles are all drawn as one shape: a box whose corners are quarters of an
// ellipse. One quarter is worked out, and mirrored to the other three.
#include <algorithm>
#include <array>

#include "runtime/machine/shapes.hpp"

namespace mote {
namespace {

// One axis of the shape. Its straight part lies between the centres of its corners.
struct Axis {
    int radius;
    int low_centre;
    int high_centre;

    Axis(int from, int to, int corner_radius)
        : radius(corner_radius), low_centre(from + radius), high_centre(to - 1 - radius) {}

    // How far a row or column lies beyond the straight part.
    int offset(int place) const { return std::max({low_centre - place, place - high_centre, 0}); }
    int least_offset(int from, int to) const {
        return std::max({low_centre - (to - 1), from - high_centre, 0});
    }
    int greatest_offset(int from, int to) const { return std::max(offset(from), offset(to - 1)); }
};

// The columns that the outline covers on one row, as offsets from a corner's centre.
struct Arc {
    int inner;
    int outer;
};

// The outline is the pixel nearest to the true ellipse in each row, together with the nearest in each
// column. Both move inward from row to row, so they are found by stepping, in whole numbers.
class Quarter {
public:
    // Only offsets that `visible` holds are worked out, so a huge shape is as quick as a small one.
    Quarter(const Axis& across, const Axis& down, Rect visible)
        : first_row_(down.least_offset(visible.top, visible.bottom)) {
        const int64_t aa = int64_t{across.radius} * across.radius;
        const int64_t bb = int64_t{down.radius} * down.radius;
        const int least = across.least_offset(visible.left, visible.right) - 1;
        int nearest = std::min(across.radius, across.greatest_offset(visible.left, visible.right) + 1);
        int last_column = nearest;  // The outermost whose own nearest pixel is at this row or beyond.

        const auto move_last_column_to = [&](int64_t v) {
            while (v > 0 && last_column > least &&
                   (2 * v - 1) * (2 * v - 1) * aa >= 4 * bb * (aa - int64_t{last_column} * last_column))
                --last_column;
        };
        move_last_column_to(first_row_);
        const int last_row = down.greatest_offset(visible.top, visible.bottom);
        for (int64_t v = first_row_; v <= last_row; ++v) {
            while (nearest > std::max(least, 0) &&
                   bb * (2 * nearest - 1) * (2 * nearest - 1) >= 4 * aa * (bb - v * v))
                --nearest;
            const int outer = std::max(nearest, last_column);
            move_last_column_to(v + 1);
            arcs_[v - first_row_] = {std::min(nearest, last_column + 1), outer};
        }
    }

    Arc at_row(int offset) const { return arcs_[offset - first_row_]; }

private:
    int first_row_;
    std::array<Arc, screen_side + 1> arcs_;
};

int draw_round_box(Machine& m, Rect box, int radius_x, int radius_y, Paint paint) {
    const Brush brush(m);
    const Rect clip = brush.canvas.clip;
    box = box - brush.canvas.camera;
    const Rect visible = box & clip;
    if (visible.empty()) return paint == Paint::outside ? brush.fill(clip) : 0;

    const Axis across(box.left, box.right, radius_x);
    const Axis down(box.top, box.bottom, radius_y);
    const Quarter quarter(across, down, visible);
    int drawn = 0;
    if (paint == Paint::outside) {
        drawn += brush.fill({clip.left, clip.top, clip.right, visible.top});
        drawn += brush.fill({clip.left, visible.bottom, clip.right, clip.bottom});
    }
    for (int y = visible.top; y < visible.bottom; ++y) {
        const int offset = down.offset(y);
        const Arc arc = quarter.at_row(offset);
        const int left = across.low_centre - arc.outer;
        const int right = across.high_centre + arc.outer + 1;
        if (paint == Paint::outside) {
            drawn += brush.span(y, clip.left, left) + brush.span(y, std::max(left, right), clip.right);
        } else if (paint == Paint::inside || offset == radius_y) {
            drawn += brush.span(y, left, right);
        } else {
            const int thickness = arc.outer - arc.inner + 1;
            drawn += brush.span(y, left, left + thickness) + brush.span(y, right - thickness, right);
        }
    }
    return drawn;
}

}  // namespace

int draw_oval(Machine& m, Rect box, Paint paint) {
    const int radius_x = (box.width() - 1) / 2;
    const int radius_y = (box.height() - 1) / 2;
    if (radius_x <= 0 || radius_y <= 0) return draw_rect(m, box, paint);
    return draw_round_box(m, box, radius_x, radius_y, paint);
}

int draw_circle(Machine& m, Point centre, Fixed radius, Paint paint) {
    const int r = radius.floor();
    const bool even = m.memory.has(Feature::even_circles) && radius.fraction() >= 0x8000;
    const int diameter = 2 * r + (even ? 2 : 1);
    return draw_oval(m, Rect::sized(centre - Point{r, r}, diameter, diameter), paint);
}

int draw_rounded_rect(Machine& m, Rect box, int radius, Paint paint) {
    radius = std::min(radius, std::min(box.width(), box.height()) / 2);
    if (radius <= 0) return draw_rect(m, box, paint);
    // The console's corners are those of the next larger circle.
    return draw_round_box(m, box, radius + 1, radius + 1, paint);
}

}  // namespace mote
