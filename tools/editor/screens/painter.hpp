// Draws on the editor's canvas. The console's own drawing code cannot, since its screen is of one size.
#pragma once

#include <string_view>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/memory.hpp"
#include "tools/editor/screens/icons.hpp"

namespace mote::editor {

// Indices into canvas_palette.
namespace ink {
constexpr int black = 0, navy = 1, plum = 2, slate = 5, silver = 6, white = 7, red = 8, orange = 9,
              yellow = 10, green = 11, blue = 12, lavender = 13, pink = 14, dark_grey = 16, grey = 17;
}

// A rectangle that is larger by `margin` on every side, or smaller if that is negative.
constexpr Rect grown(Rect area, int margin) {
    return {area.left - margin, area.top - margin, area.right + margin, area.bottom + margin};
}

class Painter {
public:
    Painter() { resize({screen_side, screen_side}); }

    void resize(Point size);
    const Bitmap& canvas() const { return canvas_; }
    Rect bounds() const { return {0, 0, canvas_.width, canvas_.height}; }
    void clip(Rect area) { clip_ = area & bounds(); }  // Nothing is drawn outside it, until the next call.

    void fill(Rect area, int colour);
    void outline(Rect area, int colour);
    // What stands for transparency: squares of two greys, which repeat every `period` pixels from the corner.
    void chequer(Rect area, int period = 4);
    // Stretches part of a bitmap over `target`. Transparent pixels, and any beyond its edge, are left out.
    void stretch(const Bitmap& bitmap, Rect source, Rect target);
    void thumbnail(const Bitmap& bitmap, Rect area);  // As large as fits, on a chequer.
    void icon(Icon picture, Point corner, int colour);

    void text(std::string_view words, Point corner, int colour);    // In one case, and ASCII only.
    int glyphs(std::string_view p8scii, Point corner, int colour);  // As a game prints. Gives the x after it.
    int paragraph(std::string_view words, Point corner, int columns, int colour);  // Gives the y below it.
    static int paragraph_height(std::string_view words, int columns);

private:
    void dot(Point place, int colour);

    Bitmap canvas_;
    Rect clip_;
};

}  // namespace mote::editor
