#include "runtime/machine/glyph.hpp"

#include <algorithm>
#include <array>

namespace mote {
namespace {

constexpr auto row_masks = [] {
    std::array<uint32_t, 256> masks{};
    for (uint32_t bits = 0; bits < masks.size(); ++bits) masks[bits] = bits_to_nibbles(bits);
    return masks;
}();

// Through the draw palette, in every nibble.
uint64_t mapped(const Machine& m, int colour) {
    return every_nibble(m.memory[at::draw_palette + (colour & 0x0f)]);
}

// One bit for each pixel of a doubled glyph, with a border of one pixel for its outline.
class Stencil {
public:
    static constexpr int side = 18;

    Stencil(const Glyph& glyph, const TextStyle& style, Point corner)
        : bounds_(Rect::sized(corner - Point{1, 1}, side, side)) {
        const bool stripes = style.has(text_mode::stripes | text_mode::dots);
        const bool skip_rows = stripes && style.has(text_mode::tall);
        const bool skip_columns = style.has(text_mode::dots) || (stripes && !skip_rows);
        const uint32_t doubled_pixel = !skip_columns ? 0b11 : glyph.one_off ? 0b01 : 0b10;
        const uint32_t pixel = style.has(text_mode::wide) ? doubled_pixel : 0b1;

        for (int y = 0; y < std::min(glyph.height, 8); ++y) {
            uint32_t row = 0;
            for (int x = 0; x < std::min(glyph.width, 8); ++x)
                row |= (glyph.bits >> (8 * y + x) & 1) * pixel << (1 + x * style.scale_x());
            std::fill_n(&rows_[1 + y * style.scale_y()], skip_rows ? 1 : style.scale_y(), row);
        }
    }

    // The pixels that copies of the glyph would add, each moved one pixel toward a neighbour.
    Stencil outline(int neighbours) const {
        constexpr std::array<Point, 8> moves{
            {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
        Stencil grown = *this;
        for (const Point move : moves) {
            if ((neighbours & 1) != 0)
                for (int y = 1; y < side - 1; ++y) grown.rows_[y + move.y] |= rows_[y] << (1 + move.x) >> 1;
            neighbours >>= 1;
        }
        for (int y = 0; y < side; ++y) grown.rows_[y] &= ~rows_[y];
        return grown;
    }

    Rect bounds() const { return bounds_; }

    // The bits from a place on the screen rightward.
    uint32_t bits_from(Point p) const {
        const int x = p.x - bounds_.left;
        if (p.y < bounds_.top || p.y >= bounds_.bottom || x <= -Strip::width || x >= side) return 0;
        const uint32_t row = rows_[p.y - bounds_.top];
        return x < 0 ? row << -x : row >> x;
    }

private:
    Rect bounds_;
    std::array<uint32_t, side> rows_{};
};

// Colours the pixels of `area` that `bits_from` picks, asking it for eight at a time.
template <typename Bits>
void paint(const Canvas& canvas, Rect area, uint64_t colour, Bits bits_from) {
    const Rect visible = area & canvas.clip;
    if (visible.empty()) return;
    for (int x = visible.left; x < visible.right; x += Strip::width) {
        const Strip strip(canvas, x, visible);
        for (int y = visible.top; y < visible.bottom; ++y)
            strip.blend(y, colour, strip.align(row_masks[bits_from({x, y}) & 0xff]));
    }
}

void fill(const Canvas& canvas, Rect area, uint64_t colour) {
    paint(canvas, area, colour, [](Point) { return 0xff; });
}

void paint(const Canvas& canvas, const Stencil& stencil, uint64_t colour) {
    paint(canvas, stencil.bounds(), colour, [&](Point p) { return stencil.bits_from(p); });
}

// Kept out of line, so that plain text does not pay for its large frame.
[[gnu::noinline]] void draw_styled(const Machine& m, const Canvas& canvas, const Glyph& glyph,
                                   const TextStyle& style, Point corner) {
    const uint64_t ink = mapped(m, m.memory[at::pen]);
    const Stencil stencil(glyph, style, corner);
    const Rect cell = Rect::sized(corner, glyph.width * style.scale_x(), glyph.height * style.scale_y());
    const int padding = glyph.padded && style.has(text_mode::padding) ? 1 : 0;
    const Rect padded{cell.left - padding, cell.top - padding, cell.right, cell.bottom};

    if (style.has(text_mode::background)) fill(canvas, padded, mapped(m, style.background));
    const Outline outline = style.outline;
    if (outline.neighbours != 0) {
        const bool coloured = outline.kind == Outline::Kind::coloured;
        paint(canvas, stencil.outline(outline.neighbours), coloured ? mapped(m, outline.colour) : ink);
    }
    if (style.has(text_mode::invert)) {
        paint(canvas, padded, ink, [&](Point p) { return ~stencil.bits_from(p); });
    } else if (outline.kind != Outline::Kind::hollow) {
        paint(canvas, stencil, ink);
    }
    if (style.has(text_mode::underline))
        fill(canvas, {cell.left, cell.bottom - 1, cell.right, cell.bottom}, ink);
}

void draw_plain(const Machine& m, const Canvas& canvas, const Glyph& glyph, Point corner) {
    const Rect visible = Rect::sized(corner, glyph.width, std::min(glyph.height, 8)) & canvas.clip;
    if (visible.empty() || visible.left >= corner.x + Strip::width) return;
    const Strip strip(canvas, corner.x, visible);
    const uint64_t ink = mapped(m, m.memory[at::pen]);
    GlyphBits rows = glyph.bits >> 8 * (visible.top - corner.y);
    for (int y = visible.top; rows != 0 && y < visible.bottom; ++y, rows >>= 8)
        strip.blend(y, ink, strip.align(row_masks[rows & 0xff]));
}

}  // namespace

void draw_glyph(const Machine& m, const Canvas& canvas, const Glyph& glyph, const TextStyle& style,
                Point corner) {
    using namespace text_mode;
    const bool styled = style.has(wide | tall | background | invert | underline) ||
                        style.outline.neighbours != 0 || style.outline.kind == Outline::Kind::hollow;
    if (styled) {
        draw_styled(m, canvas, glyph, style, corner + glyph.offset);
    } else {
        draw_plain(m, canvas, glyph, corner + glyph.offset);
    }
}

}  // namespace mote
