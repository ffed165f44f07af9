// Draws a sprite that is turned or scaled. Each pixel of the screen takes the sprite's pixel under its
// centre, so the picture has no holes. All of it is in integers, so that every host agrees.
#include <algorithm>

#include "runtime/machine/maths.hpp"
#include "runtime/machine/sprites.hpp"
#include "runtime/machine/stamp.hpp"

namespace mote {
namespace {

// A place in raw 16.16 numbers, with room for their products.
struct Offset {
    int64_t x;
    int64_t y;
};

int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

// The pixels of the screen that the sprite may cover.
Rect reach_of(const Bitmap& bitmap, const Turn& turn, Offset pivot) {
    const int64_t cos = cosine(turn.angle).raw, sin = sine(turn.angle).raw;
    const auto scaled = [](int edge, Fixed from, Fixed scale) {  // In 256ths of a pixel.
        return ((int64_t{edge} * FIX_ONE - from.raw) >> 8) * scale.raw >> 16;
    };
    const auto pixel = [](int64_t raw) {
        return static_cast<int>(std::clamp<int64_t>(raw >> 16, -1, screen_side));
    };
    Rect reach{screen_side, screen_side, 0, 0};
    for (const int x : {0, bitmap.width}) {
        for (const int y : {0, bitmap.height}) {
            const int64_t u = scaled(x, turn.pivot_x, turn.scale_x),
                          v = scaled(y, turn.pivot_y, turn.scale_y);
            const Point p{pixel(pivot.x + ((u * cos - v * sin) >> 8)),
                          pixel(pivot.y + ((u * sin + v * cos) >> 8))};
            reach = {std::min(reach.left, p.x), std::min(reach.top, p.y), std::max(reach.right, p.x + 1),
                     std::max(reach.bottom, p.y + 1)};
        }
    }
    return reach;
}

}  // namespace

int draw_turned(Machine& m, const Bitmap& bitmap, Point corner, const Turn& turn, Flip flip) {
    const Stamp stamp(m, Stamp::Source::bitmap);
    corner = corner - stamp.canvas.camera;
    const Offset pivot{int64_t{corner.x} * FIX_ONE + turn.pivot_x.raw,
                       int64_t{corner.y} * FIX_ONE + turn.pivot_y.raw};
    const Rect area = reach_of(bitmap, turn, pivot) & stamp.canvas.clip;
    if (area.empty() || turn.scale_x == Fixed{} || turn.scale_y == Fixed{}) return 0;

    const int64_t cos = cosine(turn.angle).raw, sin = sine(turn.angle).raw;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const Offset to{x * FIX_ONE + FIX_ONE / 2 - pivot.x, y * FIX_ONE + FIX_ONE / 2 - pivot.y};
            const int64_t u =
                (floor_divide(to.x * cos + to.y * sin, turn.scale_x.raw) + turn.pivot_x.raw) >> 16;
            const int64_t v =
                (floor_divide(to.y * cos - to.x * sin, turn.scale_y.raw) + turn.pivot_y.raw) >> 16;
            if (u < 0 || u >= bitmap.width || v < 0 || v >= bitmap.height) continue;
            const int64_t column = flip.x ? bitmap.width - 1 - u : u,
                          row = flip.y ? bitmap.height - 1 - v : v;
            stamp.put({x, y}, stamp.ink_of(bitmap.pixels[row * bitmap.width + column]));
        }
    }
    return area.area();
}

}  // namespace mote
