#include "runtime/machine/glyph.hpp"

#include <algorithm>
#include <array>

#include "runtime/machine/brush.hpp"

namespace mote {
namespace {

// For each row of eight bits, the same row with a nibble for each pixel.
constexpr auto row_masks = [] {
    std::array<uint32_t, 256> masks{};
    for (uint32_t bits = 0; bits < masks.size(); ++bits) masks[bits] = bits_to_nibbles(bits);
    return masks;
}();

// The directions that the bits of Outline::neighbours stand for.
constexpr std::array<Point, 8> neighbour_moves{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// A colour after the draw palette, repeated in every nibble.
uint64_t mapped(const Machine& m, int colour) {
    return every_nibble(m.memory[at::draw_palette + (colour & 0x0f)]);
}

// One bit for each pixel of a doubled glyph, with a border of one pixel for its outline.
class Stencil {
public:
    static constexpr int side = 18;

    Stencil(const Glyph& glyph, const TextStyle& style, Point corner)
        : bounds_(Rect::sized(corner - Point{1, 1}, side, side)) {
        const bool stripes = style.has(text_mode::stripes | text_mode::pinball);
        const bool skip_rows = stripes && style.scale_y() == 2;
        const bool skip_columns = style.has(text_mode::pinball) || (stripes && !skip_rows);
        const uint32_t doubled_pixel = !skip_columns ? 0b11 : glyph.one_off ? 0b01 : 0b10;
        const uint32_t pixel = style.scale_x() == 2 ? doubled_pixel : 0b1;

        for (int y = 0; y < std::min(glyph.height, 8); ++y) {
            uint32_t row = 0;
            for (int x = 0; x < std::min(glyph.width, 8); ++x)
                row |= (glyph.bits >> (8 * y + x) & 1) * pixel << (1 + x * style.scale_x());
            std::fill_n(&rows_[1 + y * style.scale_y()], skip_rows ? 1 : style.scale_y(), row);
        }
    }

    // The pixels that copies of the glyph would add, each moved one pixel toward a neighbour.
    Stencil outline(int neighbours) const {
        Stencil grown = *this;
        for (const Point move : neighbour_moves) {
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

void paint(const Canvas& canvas, const Stencil& stencil, uint64_t colour) {
    paint(canvas, stencil.bounds(), colour, [&](Point p) { return stencil.bits_from(p); });
}

// Inverted text inks a block except for the glyph's own pixels. The block can be far wider than a Stencil.
void draw_inverted(const Machine& m, const Canvas& canvas, const Stencil& glyph, Rect block,
                   Outline outline) {
    const auto inked_from = [&](Point p) -> uint32_t {
        if (p.y < block.top || p.y >= block.bottom) return 0;
        const auto columns_before = [&](int x) { return (1U << std::clamp(x - p.x, 0, Strip::width)) - 1; };
        return columns_before(block.right) & ~columns_before(block.left) & ~glyph.bits_from(p);
    };
    const Rect around{block.left - 1, block.top - 1, block.right + 1, block.bottom + 1};
    if (outline.neighbours != 0) {
        paint(canvas, around, mapped(m, outline.colour), [&](Point p) {
            uint32_t bits = 0;
            for (size_t i = 0; i < neighbour_moves.size(); ++i)
                if ((outline.neighbours >> i & 1) != 0) bits |= inked_from(p - neighbour_moves[i]);
            return bits & ~inked_from(p);
        });
    }
    if (!outline.is_hollow) paint(canvas, block, mapped(m, m.memory[at::pen]), inked_from);
}

// This is kept out of line, so that plain text does not pay for its large stack frame.
[[gnu::noinline]] void draw_styled(Machine& m, const Canvas& canvas, const Glyph& glyph,
                                   const TextStyle& style, Point corner) {
    const uint64_t ink = mapped(m, m.memory[at::pen]);
    const Stencil stencil(glyph, style, corner);
    const Point scale{style.scale_x(), style.scale_y()};
    const Rect cell = Rect::sized(corner, glyph.width * scale.x, glyph.height * scale.y);
    const Point padding = glyph.padded && style.has(text_mode::padding) ? scale : Point{};
    const Rect padded{cell.left - padding.x, cell.top - padding.y, cell.right, cell.bottom};

    // Unlike the ink, the background takes the fill pattern.
    if (style.has(text_mode::background)) Brush(m, style.background).fill(padded);
    const Outline outline = style.outline;
    if (style.has(text_mode::invert)) {
        const int bottom = cell.top + std::min(glyph.height, 8) * scale.y;
        draw_inverted(m, canvas, stencil, {padded.left, padded.top, padded.right, bottom}, outline);
    } else {
        if (outline.neighbours != 0)
            paint(canvas, stencil.outline(outline.neighbours), mapped(m, outline.colour));
        if (!outline.is_hollow) paint(canvas, stencil, ink);
    }
    if (style.has(text_mode::underline)) {
        // As on the console, the line is no longer for wide text, and never lower than eight rows down.
        const Point start{padded.left, cell.top + std::min(cell.height(), 8)};
        paint(canvas, Rect::sized(start, glyph.width + 1, 1), ink, [](Point) { return 0xff; });
    }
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

void draw_glyph(Machine& m, const Canvas& canvas, const Glyph& glyph, const TextStyle& style, Point corner) {
    using namespace text_mode;
    const bool styled = style.has(wide | tall | pinball | background | invert | underline) ||
                        style.outline.neighbours != 0 || style.outline.is_hollow;
    if (styled) {
        draw_styled(m, canvas, glyph, style, corner + glyph.offset);
    } else {
        draw_plain(m, canvas, glyph, corner + glyph.offset);
    }
}

}  // namespace mote
