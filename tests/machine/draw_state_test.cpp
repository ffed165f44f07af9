#include "runtime/machine/draw_state.hpp"

#include "runtime/machine/shapes.hpp"
#include "tests/support/text_picture.hpp"

using namespace mote;

TEST_CASE("each edge of the clip rectangle is limited to the screen") {
    Machine m;
    set_clip(m, Rect::sized({-5, 100}, 20, 300));
    CHECK(clip_rect(m) == Rect{0, 100, 15, 128});
    m.memory[at::clip + 2] = 255;
    CHECK(clip_rect(m).right == 128);
}

TEST_CASE("a draw palette entry keeps its transparency, and the others keep a whole byte") {
    Machine m;
    CHECK(set_palette_entry(m, Palette::draw, 16, 0x87) == 0);
    CHECK(m.memory[at::draw_palette] == 0x17);
    CHECK(set_palette_entry(m, Palette::secondary, 2, 0x87) == 0x12);
    CHECK(m.memory[at::secondary_palette + 2] == 0x87);
}

TEST_CASE("transparent colours can be set as sixteen bits, with colour 0 at the top") {
    Machine m;
    CHECK(set_transparent_colours(m, 0x4001) == 0x8000);
    CHECK_FALSE(set_transparent(m, 0, true));
    CHECK(set_transparent(m, 1, false));
    CHECK(set_transparent_colours(m, 0) == 0x8001);
}

TEST_CASE("fillp's fraction bits are stored in reverse") {
    Machine m;
    set_fill_pattern(m, Fixed::bits(0xb3cc'c123));
    CHECK(m.memory[at::fill_pattern] == 0xcc);
    CHECK(m.memory[at::fill_flags] == (fill_flag::transparent | fill_flag::sprites));
    CHECK(fill_pattern(m).raw == Fixed::bits(0xb3cc'c000).raw);
}

TEST_CASE("a colour carries a pattern or an inversion only when that is switched on") {
    Machine m;
    const Fixed colour = Fixed::bits(0x194e'abcd);
    set_pen(m, colour);
    CHECK(m.memory[at::pen] == 0x4e);
    CHECK(fill_pattern(m).raw == 0);
    CHECK_FALSE(inverts_fill(m, colour));

    m.memory[at::colour_flags] = 3;
    set_pen(m, colour);
    set_pen(m, Fixed::whole(0x0807));  // Without 0x1000 the other bits mean nothing.
    CHECK(fill_pattern(m).raw == Fixed::bits(0xabcd'8000).raw);
    CHECK(inverts_fill(m, colour));
    CHECK_FALSE(inverts_fill(m, Fixed::whole(0x0807)));
}

TEST_CASE("the fill pattern is fixed to the screen and picks between the pen's two colours") {
    Machine m;
    set_camera(m, {1, 1});
    set_pen(m, Fixed::whole(0x21));
    set_fill_pattern(m, Fixed::whole(0b1100'0100'0010'0001));
    draw_rect(m, {2, 1, 9, 6}, Paint::inside);
    check_picture(m, {
                         ".2112211.",
                         ".2111211.",
                         ".1211121.",
                         ".1121112.",
                         ".2112211.",
                     });
}

TEST_CASE("shapes can go through the draw palette and then the secondary one") {
    Machine m;
    set_palette_entry(m, Palette::draw, 3, 12);
    set_palette_entry(m, Palette::secondary, 12, 0x87);
    set_fill_pattern(m, Fixed::bits(0x33cc'2000));
    set_pen(m, Fixed::whole(3));
    draw_rect(m, whole_screen, Paint::inside);
    check_picture(m, {"7788", "7788", "8877"});
}

TEST_CASE("bitplanes choose which bits of a pixel change, but not for cls") {
    Machine m;
    m.memory[at::bitplanes] = 0b0001'0011;
    clear_screen(m, 0b1010);
    set_pen(m, Fixed::whole(0b0111));
    draw_pixel(m, {1, 0});
    check_picture(m, {"a9a"});
}
