// The draw state, pixels and shapes.
#include <cstdlib>

#include "api/drawing.hpp"
#include "runtime/machine/shapes.hpp"

namespace mote {
namespace {

int color(Machine& m, Colour colour) {
    const int old = m.memory[at::pen];
    set_pen(m, colour.value_or(Fixed::whole(6)));
    return old;
}

std::tuple<int, int> camera(Machine& m, Point offset) {
    const Point old = camera_offset(m);
    set_camera(m, offset);
    return {old.x, old.y};
}

std::tuple<int, int, int, int> clip(Call& call, Machine& m, Rect area, bool within_old) {
    const Rect old = clip_rect(m);
    if (call.count() < 4) area = whole_screen;
    set_clip(m, within_old ? area & old : area);
    return {old.left, old.top, old.right, old.bottom};
}

std::optional<Palette> palette_numbered(int number) {
    return number >= 0 && number <= 2 ? std::optional(static_cast<Palette>(number)) : std::nullopt;
}

void set_palette_from(Call& call, Machine& m, Table colours, Palette which) {
    for (auto entry = call.next(colours, {}); entry; entry = call.next(colours, entry->key)) {
        if (entry->key.is_number()) set_palette_entry(m, which, entry->key.integer(), entry->value.integer());
        call.charge(2);
    }
}

std::optional<int> pal(Call& call, Machine& m, Value first, int second, int third) {
    if (first.is_table()) {
        if (const auto which = palette_numbered(second)) set_palette_from(call, m, Table(first), *which);
    } else if (call.count() >= 2) {
        if (const auto which = palette_numbered(third))
            return set_palette_entry(m, *which, first.integer(), second);
    } else if (first.is_nil()) {
        for (const Palette which : {Palette::draw, Palette::display, Palette::secondary})
            reset_palette(m, which);
    } else if (const auto which = palette_numbered(first.integer())) {
        reset_palette(m, *which);
    }
    return std::nullopt;
}

Value palt(Machine& m, std::optional<int> colour_or_bits, Given<bool> transparent) {
    if (transparent) return set_transparent(m, colour_or_bits.value_or(0), *transparent);
    constexpr int only_black = 0x8000;
    return Fixed::whole(set_transparent_colours(m, colour_or_bits.value_or(only_black)));
}

Fixed fillp(Machine& m, Fixed pattern) {
    const Fixed old = fill_pattern(m);
    set_fill_pattern(m, pattern);
    return old;
}

int cost_of_fill(int pixels) {
    return 2 * std::max(pixels / (2 * cycles::pixels_filled_per_cycle), 1);
}

// The console charges by the radius. A shape that is partly hidden pays about what is seen of it.
int cost_of_round(const Machine& m, Paint paint, int radius, int pixels) {
    if (pixels == 0 || paint == Paint::outside || pixels == clip_rect(m).area()) return cost_of_fill(pixels);
    if (paint == Paint::outline) return 4 + std::min(8 * radius, 2 * pixels);
    return std::min(2 * radius * ((radius + 9) / 4), pixels / 6 + 2 * screen_side);
}

void cls(Call& call, Machine& m, Colour colour) {
    clear_screen(m, colour.value_or(Fixed{}).floor());
    call.charge(cost_of_fill(whole_screen.area()));
}

void pset(Machine& m, Point p, Colour colour) {
    use_colour(m, colour);
    draw_pixel(m, p);
}

int pget(Machine& m, Point p) {
    return screen_pixel(m, p);
}

void line(Call& call, ConsoleState& state, Point first, Point second) {
    Machine& m = state.machine;
    // The colour follows no point, one or two.
    const int points = std::min(call.count() / 2, 2);
    use_colour(m, Parameter<Colour>::read(call, 2 * points));
    if (points == 0) return forget_line_end(m);

    const Point to = points == 1 ? first : second;
    const Point from = points == 1 ? line_end(m) : first;
    const LineStyle style = state.is_mote_cart() ? LineStyle::bresenham : LineStyle::pico8;
    const int pixels = points == 1 ? continue_line(m, to, style) : draw_line(m, from, to, style);

    const bool clipped = pixels <= std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    const bool slanted = from.x != to.x && from.y != to.y;
    call.charge(slanted ? pixels + pixels % 2 + (clipped ? 2 : 0) : cost_of_fill(pixels));
}

// Takes a shape's colour, which may turn a fill inside out.
Paint begin_shape(Machine& m, const Colour& colour, Paint paint) {
    use_colour(m, colour);
    return paint == Paint::inside && colour && inverts_fill(m, *colour) ? Paint::outside : paint;
}

template <Paint usual>
void rect(Call& call, Machine& m, Point a, Point b, Colour colour) {
    const Paint paint = begin_shape(m, colour, usual);
    call.charge(cost_of_fill(draw_rect(m, Rect::spanning(a, b), paint)));
}

template <Paint usual>
void rrect(Call& call, Machine& m, Rect box, int radius, Colour colour) {
    const Paint paint = begin_shape(m, colour, usual);
    call.charge(cost_of_fill(draw_rounded_rect(m, box, radius, paint)));
}

template <Paint usual>
void oval(Call& call, Machine& m, Point a, Point b, Colour colour) {
    const Paint paint = begin_shape(m, colour, usual);
    const Rect box = Rect::spanning(a, b);
    call.charge(cost_of_round(m, paint, (box.width() + box.height() - 2) / 4, draw_oval(m, box, paint)));
}

template <Paint usual>
void circ(Call& call, Machine& m, Point centre, Given<Fixed> given_radius, Colour colour) {
    const Paint paint = begin_shape(m, colour, usual);
    const Fixed radius = given_radius.value_or(Fixed::whole(4));
    call.charge(cost_of_round(m, paint, radius.floor(), draw_circle(m, centre, radius, paint)));
}

constexpr Builtin pattern(std::string_view glyph, uint32_t tile) {
    constexpr uint32_t transparent = 0x8000;
    return {.name = glyph,
            .doc = "A pattern for fillp that looks like this glyph.",
            .number = Fixed::bits(tile << 16 | transparent)};
}

constexpr Builtin drawing[] = {
    {.name = "cls",
     .signature = "[col]",
     .doc = "Clear the screen, to black by default, and reset the clip rectangle and the cursor.",
     .call = from_lua<cls>},
    {.name = "color",
     .signature = "[col]",
     .doc = "Set the pen, which calls use when given no colour; 6 by default. Returns the old one.",
     .call = from_lua<color>},
    {.name = "camera",
     .signature = "[x], [y]",
     .doc = "Shift all drawing by -x, -y. Returns the old offset.",
     .call = from_lua<camera>},
    {.name = "clip",
     .signature = "[x, y, w, h], [within]",
     .doc = "Limit drawing to a box of the screen, or with `within`, of the last box. Returns the old edges.",
     .call = from_lua<clip>},
    {.name = "pal",
     .signature = "[col, new], [palette]",
     .doc = "Swap a colour, or a table of them, in palette 0 (drawing), 1 (display) or 2 (patterns). "
            "pal(palette) resets one, and pal() all.",
     .call = from_lua<pal>},
    {.name = "palt",
     .signature = "[col], [transparent]",
     .doc = "Hide or show a colour in sprites. palt(bits) sets all sixteen, and palt() hides only black.",
     .call = from_lua<palt>},
    {.name = "fillp",
     .signature = "[pattern]",
     .doc = "Draw shapes in a 4x4 pattern of the pen's two colours. Add 0.5 to leave out the second.",
     .call = from_lua<fillp>},
    {.name = "pset", .signature = "x, y, [col]", .doc = "Draw a pixel.", .call = from_lua<pset>},
    {.name = "pget",
     .signature = "x, y",
     .doc = "The colour of a pixel on the screen.",
     .call = from_lua<pget>},
    {.name = "line",
     .signature = "[x0, y0], [x1, y1], [col]",
     .doc = "Draw a line. With one point, go on from the last line; with none, start afresh.",
     .call = from_lua<line>},
    {.name = "rect",
     .signature = "x0, y0, x1, y1, [col]",
     .doc = "Outline the box between two corners, both included.",
     .call = from_lua<rect<Paint::outline>>},
    {.name = "rectfill",
     .signature = "x0, y0, x1, y1, [col]",
     .doc = "Fill the box between two corners, both included.",
     .call = from_lua<rect<Paint::inside>>},
    {.name = "rrect",
     .signature = "x, y, w, h, [radius], [col]",
     .doc = "Outline a box with round corners.",
     .call = from_lua<rrect<Paint::outline>>},
    {.name = "rrectfill",
     .signature = "x, y, w, h, [radius], [col]",
     .doc = "Fill a box with round corners.",
     .call = from_lua<rrect<Paint::inside>>},
    {.name = "circ",
     .signature = "x, y, [radius], [col]",
     .doc = "Outline a circle.",
     .call = from_lua<circ<Paint::outline>>},
    {.name = "circfill",
     .signature = "x, y, [radius], [col]",
     .doc = "Fill a circle.",
     .call = from_lua<circ<Paint::inside>>},
    {.name = "oval",
     .signature = "x0, y0, x1, y1, [col]",
     .doc = "Outline the oval that fits between two corners.",
     .call = from_lua<oval<Paint::outline>>},
    {.name = "ovalfill",
     .signature = "x0, y0, x1, y1, [col]",
     .doc = "Fill the oval that fits between two corners.",
     .call = from_lua<oval<Paint::inside>>},
    pattern("\x80", 0x0000),  // █
    pattern("\x81", 0x5a5a),  // ▒
    pattern("\x82", 0x511f),  // 🐱
    pattern("\x84", 0x7d7d),  // ░
    pattern("\x85", 0xb81d),  // ✽
    pattern("\x86", 0xf99f),  // ●
    pattern("\x87", 0x51bf),  // ♥
    pattern("\x88", 0xb5bf),  // ☉
    pattern("\x89", 0x999f),  // 웃
    pattern("\x8a", 0xb11f),  // ⌂
    pattern("\x8c", 0xa0e0),  // 😐
    pattern("\x8d", 0x9b3f),  // ♪
    pattern("\x8f", 0xb1bf),  // ◆
    pattern("\x90", 0xf5ff),  // …
    pattern("\x92", 0xb15f),  // ★
    pattern("\x93", 0x1b1f),  // ⧗
    pattern("\x95", 0xf5bf),  // ˇ
    pattern("\x96", 0x7adf),  // ∧
    pattern("\x98", 0x0f0f),  // ▤
    pattern("\x99", 0x5555),  // ▥
};

constexpr std::string_view drawing_notes = R"(
The screen is 128 by 128 pixels, with 0, 0 at the top left. It keeps its picture until something draws over it.
A `col` that is given becomes the pen, which later calls use when they are given none.

| Colours | | | |
|---|---|---|---|
| 0 black | 1 dark blue | 2 dark purple | 3 dark green |
| 4 brown | 5 dark grey | 6 light grey | 7 white |
| 8 red | 9 orange | 10 yellow | 11 green |
| 12 blue | 13 lavender | 14 pink | 15 peach |

`pal(8, 12)` draws blue from now on wherever red is asked for. `pal(8, 12, 1)` shows all the red on the screen
as blue, and in that form the new colour may also be one of 16 more, 128 to 143.

A pattern for `fillp` has a bit for each pixel, the highest at the top left. Where a bit is set, shapes take the
pen's second colour: a `col` of `0x1c` is blue, with dark blue second.
)";

}  // namespace

Family draw_family() {
    return {.title = "Drawing", .builtins = drawing, .notes = drawing_notes};
}

}  // namespace mote
