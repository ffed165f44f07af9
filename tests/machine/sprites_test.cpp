#include "runtime/machine/sprites.hpp"

#include "runtime/machine/shapes.hpp"
#include "tests/machine/plain_drawing.hpp"

using namespace mote;

namespace {

// With these pixels at the corner of sprite 1.
Machine with_sprite(const TextPicture& art) {
    Machine m;
    for (int y = 0; y < art.height(); ++y)
        for (int x = 0; x < art.width(); ++x) set_sheet_pixel(m, {8 + x, y}, art.at({x, y}));
    return m;
}

Flip any_flip(plain::Dice& dice) {
    return {dice.one_in(2), dice.one_in(2)};
}

// The source offset for a place on one axis of the screen, or -1 if the target does not cover it.
int sample(int place, int from, int to, int size, bool flip) {
    const int i = place - std::min(from, to), length = std::abs(to - from);
    if (i < 0 || i >= length || size <= 0) return -1;
    const int64_t step = int64_t{65536} * size / length;
    const int offset = static_cast<int>((step / 2 + i * step) / 65536);
    return flip != (to < from) ? size - 1 - offset : offset;
}

// Calls put(place on the screen, place in the source) for all that a stretch covers.
template <typename Put>
void for_stretch(const Machine& m, Rect source, Rect target, Flip flip, Put put) {
    target = target - camera_offset(m);
    for (int y = 0; y < screen_side; ++y) {
        const int v = sample(y, target.top, target.bottom, source.height(), flip.y);
        for (int x = 0; v >= 0 && x < screen_side; ++x) {
            const int u = sample(x, target.left, target.right, source.width(), flip.x);
            if (u >= 0) put(Point{x, y}, source.corner() + Point{u, v});
        }
    }
}

void plain_stretch(Machine& m, Rect source, Rect target, Flip flip) {
    for_stretch(m, source, target, flip, [&](Point p, Point from) {
        if (whole_screen.contains(from)) plain::sprite_pixel(m, p, plain::nibble(m, at::sheet, from));
    });
}

// Draws the pixel of the map that lies at `place`, counted in pixels.
void plain_map_pixel(Machine& m, Point p, Point place, int layers) {
    const int sprite = map_cell(m, {place.x >> 3, place.y >> 3});
    if (sprite == 0 && !m.memory.has(Feature::draw_sprite_zero)) return;
    if (layers != 0 && (sprite_flags(m, sprite) & layers) == 0) return;
    plain::sprite_pixel(m, p,
                        plain::nibble(m, at::sheet, sprite_corner(sprite) + Point{place.x & 7, place.y & 7}));
}

void upset_map_state(plain::Dice& dice, Machine& real, Machine& model) {
    // Drawing onto the sheet or the map would make the order of reads and writes matter.
    real.memory[at::target_page] = 0x60;
    if (real.memory[at::sheet_page] == 0x60) real.memory[at::sheet_page] = 0;
    for (const int address : {at::features, at::map_page, at::map_width, at::print_sizes + 1, at::tline_wrap,
                              at::tline_wrap + 1, at::tline_offset, at::tline_offset + 1})
        if (dice.one_in(4)) dice.scramble(real, address, 1);
    model = real;
}

constexpr uint8_t gap = Bitmap::transparent;

}  // namespace

TEST_CASE("a flip mirrors the whole block that is copied") {
    Machine m = with_sprite({"12.", "3.4"});
    CHECK(draw_sprite(m, 1, {0, 0, 4, 3}) == 12);
    draw_sprite(m, 1, {4, 0, 8, 3}, {.x = true});
    draw_sprite(m, 1, {9, 0, 13, 3}, {.y = true});
    check_picture(m, {
                         "12....21....",
                         "3.4..4.3.3.4",
                         ".........12.",
                     });
}

TEST_CASE("transparency is decided before the palette maps a colour") {
    Machine m = with_sprite({".123"});
    clear_screen(m, 9);
    set_palette_entry(m, Palette::draw, 1, 0);
    set_palette_entry(m, Palette::draw, 0, 7);
    set_transparent(m, 2, true);
    draw_sprite(m, 1, {0, 0, 8, 8});
    check_picture(m, {"9.939"});
}

TEST_CASE("a stretch samples the centre of each pixel that it draws") {
    Machine m = with_sprite({"12345678"});
    const Rect source{8, 0, 16, 1};
    draw_stretched(m, source, {0, 0, 3, 1});
    draw_stretched(m, source, {0, 1, 4, 2});
    draw_stretched(m, source, {4, 2, 0, 3});
    draw_stretched(m, {8, 0, 10, 1}, {0, 3, 5, 5});
    check_picture(m, {"247..", "2468.", "7531.", "11122", "11122"});
}

TEST_CASE("a source wider than the sheet, or a sprite that does not exist, draws nothing") {
    Machine m;
    CHECK(draw_stretched(m, {0, 0, 128, 8}, {0, 0, 8, 8}) == 64);
    CHECK(draw_stretched(m, {0, 0, 129, 8}, {0, 0, 8, 8}) == 0);
    CHECK(draw_sprite(m, 256, {0, 0, 8, 8}) == 0);
    CHECK(draw_sprite(m, -1, {0, 0, 8, 8}) == 0);
}

TEST_CASE("a map skips empty cells and those outside its layers") {
    Machine m = with_sprite({"11......22"});
    set_sheet_pixel(m, {0, 0}, 7);
    set_map_cell(m, {1, 0}, 1);
    set_map_cell(m, {2, 0}, 2);
    set_sprite_flags(m, 2, 0b100);
    CHECK(draw_map(m, {0, 0, 32767, 32767}, {0, 0}) == 2);
    CHECK(draw_map(m, {0, 0, 3, 1}, {0, 1}, 0b110) == 1);
    m.memory[at::features] = 0x08;
    draw_map(m, {0, 0, 3, 1}, {0, 2});
    check_picture(m, {
                         "........11......22",
                         "................22",
                         "7.......11......22",
                     });
}

TEST_CASE("a textured line counts from its first end, and can wrap or work in pixels") {
    Machine m = with_sprite({"12345678"});
    set_map_cell(m, {0, 0}, 1);
    draw_textured_line(m, {.from = {-2, 0}, .to = {9, 0}, .dx = one_texture_pixel(m)});
    m.memory[at::tline_wrap] = 1;
    draw_textured_line(m, {.from = {9, 1}, .to = {0, 1}, .dx = one_texture_pixel(m)});
    set_tline_bits(m, 16);
    draw_textured_line(m, {.from = {0, 2}, .to = {9, 2}, .x = Fixed::whole(1), .dx = Fixed::whole(2)});
    check_picture(m, {"345678....", "2187654321", "2468246824"});

    reset_draw_state(m);
    CHECK(one_texture_pixel(m).raw == 0x2000);
}

TEST_CASE("a named sprite's black is opaque, and palt still hides its other colours") {
    const Bitmap bitmap{4, 1, {0, gap, 1, 2}};
    Machine m;
    clear_screen(m, 9);
    draw_sprite(m, bitmap, {0, 0});
    set_transparent(m, 1, true);
    draw_sprite(m, bitmap, {0, 1}, {.x = true});
    draw_textured_line(m, bitmap, {.from = {0, 2}, .to = {4, 2}, .dx = one_texture_pixel(m)});
    check_picture(m, {".9129", "299.9", ".9929"});
}

TEST_CASE("a named map shows the current frame of each sprite") {
    const std::vector<Sprite> sprites{{.frames = {{2, 1, {1, 2}}, {2, 1, {3, 4}}}, .ticks = 5}};
    const TileMap tiles{.width = 3, .height = 1, .cells = {0, TileMap::empty, 0}};
    Machine m;
    CHECK(draw_map(m, {tiles, sprites, 4}, {0, 0}) == 2);
    draw_map(m, {tiles, sprites, 5}, {-1, 1});
    draw_textured_line(m, {tiles, sprites, 10}, {.from = {0, 2}, .to = {30, 2}, .dx = Fixed{0x4000}});
    check_picture(m, {
                         "12..............12",
                         "4..............34.",
                         "1.......1.........",
                     });
}

TEST_CASE("property: sprites follow the plain rule") {
    plain::check_alike(1500, [](plain::Dice& dice, Machine& real, Machine& model) {
        const int sprite = dice.between(0, 255), most = dice.one_in(6) ? 300 : 24;
        const Rect target = Rect::sized(dice.point(), dice.between(-1, most), dice.between(-1, most));
        const Flip flip = any_flip(dice);
        draw_sprite(real, sprite, target, flip);
        plain_stretch(model, Rect::sized(sprite_corner(sprite), target.width(), target.height()), target,
                      flip);
    });
}

TEST_CASE("property: stretched sprites follow the plain rule") {
    plain::check_alike(600, [](plain::Dice& dice, Machine& real, Machine& model) {
        const Rect source = Rect::sized(dice.point(), dice.between(-1, 128), dice.between(-1, 128));
        const Rect target = Rect::sized(dice.point(), dice.coordinate() / 2, -dice.coordinate() / 2);
        const Flip flip = any_flip(dice);
        draw_stretched(real, source, target, flip);
        plain_stretch(model, source, target, flip);
    });
}

TEST_CASE("property: named sprites follow the plain rule") {
    plain::check_alike(400, [](plain::Dice& dice, Machine& real, Machine& model) {
        Bitmap bitmap{dice.between(1, 150), dice.between(1, 20)};
        for (int i = 0; i < bitmap.width * bitmap.height; ++i)
            bitmap.pixels.push_back(dice.one_in(4) ? gap : dice.between(0, 15));
        const Rect source{dice.between(-5, 5), dice.between(-5, 5), dice.between(0, 160),
                          dice.between(0, 25)};
        const Rect target = Rect::sized(dice.point(), dice.between(-80, 80), dice.between(-80, 80));
        const Flip flip = any_flip(dice);
        draw_stretched(real, bitmap, source, target, flip);
        for_stretch(model, source, target, flip, [&](Point p, Point from) {
            const int colour = bitmap_pixel(bitmap, from);
            if (colour == 0) plain::opaque_sprite_pixel(model, p, colour);
            if (colour != 0 && colour != gap) plain::sprite_pixel(model, p, colour);
        });
    });
}

TEST_CASE("property: maps follow the plain rule") {
    plain::check_alike(200, [](plain::Dice& dice, Machine& real, Machine& model) {
        upset_map_state(dice, real, model);
        const Rect cells =
            Rect::sized({dice.between(-9, 130), dice.between(-9, 70)}, dice.coordinate(), dice.coordinate());
        const Point corner = dice.point() - Point{64, 64};
        const int layers = dice.one_in(3) ? dice.between(0, 255) : 0;
        draw_map(real, cells, corner, layers);
        const Rect pixels{8 * cells.left, 8 * cells.top, 8 * cells.right, 8 * cells.bottom};
        const Rect target = Rect::sized(corner, pixels.width(), pixels.height());
        for_stretch(model, pixels, target, {},
                    [&](Point p, Point place) { plain_map_pixel(model, p, place, layers); });
    });
}

TEST_CASE("property: textured lines follow the plain rule") {
    plain::check_alike(2000, [](plain::Dice& dice, Machine& real, Machine& model) {
        upset_map_state(dice, real, model);
        const auto number = [&](int most) { return Fixed{dice.between(-most / 4, most)}; };
        TexturedLine line{dice.point(),     dice.point(),   number(64 << 16),
                          number(32 << 16), number(0x8000), number(0x8000)};
        if (dice.one_in(3)) {
            line.to.x = line.from.x;
        } else if (dice.one_in(2)) {
            line.to.y = line.from.y;
        }
        const int layers = dice.one_in(3) ? dice.between(0, 255) : 0;
        draw_textured_line(real, line, layers);

        const auto place = [&](int axis, Fixed start, Fixed step, uint32_t count) {
            const int tiles = model.memory[at::tline_wrap + axis];
            const uint32_t raw = (start.raw + count * step.raw) & (65536 * (tiles == 0 ? 256 : tiles) - 1);
            return static_cast<int>(raw >> 13) + 8 * model.memory[at::tline_offset + axis];
        };
        plain::for_line(line.from, line.to, [&](Point p, int count) {
            const Point texel{place(0, line.x, line.dx, count), place(1, line.y, line.dy, count)};
            plain_map_pixel(model, p - camera_offset(model), texel, layers);
        });
    });
}
