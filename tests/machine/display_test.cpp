#include "runtime/machine/display.hpp"

#include "runtime/machine/shapes.hpp"
#include "tests/support/text_picture.hpp"

using namespace mote;

namespace {

Picture shown(const Machine& m) {
    Picture picture;
    render(capture_screen(m.memory), picture);
    return picture;
}

// 1 2
// 3 4 in the top-left corner.
Machine with_four_pixels() {
    Machine m;
    m.memory[at::screen] = 0x21;
    m.memory[at::screen + row_bytes] = 0x43;
    return m;
}

Picture in_mode(int mode) {
    Machine m = with_four_pixels();
    m.memory[at::screen_mode] = mode;
    return shown(m);
}

}  // namespace

TEST_CASE("the display palette reaches the extra colours and ignores bits 0x70") {
    Machine m = with_four_pixels();
    set_palette_entry(m, Palette::display, 1, 129);
    set_palette_entry(m, Palette::display, 2, -1);
    set_palette_entry(m, Palette::display, 3, 0x79);
    check_picture(shown(m), {"hv.", "94."});
}

TEST_CASE("the display shows the real screen when drawing goes elsewhere") {
    Machine m = with_four_pixels();
    m.memory[at::target_page] = 0x80;
    clear_screen(m, 7);
    check_picture(shown(m), {"12.", "34."});
}

TEST_CASE("screen modes stretch") {
    check_picture(in_mode(1), {"1122", "3344", "...."});
    check_picture(in_mode(2), {"12.", "12.", "34.", "34."});
    check_picture(in_mode(3 + 0x40), {"1122", "1122", "3344", "3344"});
    check_picture(in_mode(4), {"12.", "34."});
}

TEST_CASE("screen modes mirror, flip and turn") {
    const Point top_right{126, 0}, bottom_left{0, 126}, bottom_right{126, 126};
    check_picture(in_mode(5), {"21", "43"}, top_right);
    check_picture(in_mode(6), {"34", "12"}, bottom_left);
    check_picture(in_mode(7), {"43", "21"}, bottom_right);
    check_picture(in_mode(7), {"12", "34"});
    check_picture(in_mode(129), {"21", "43"}, top_right);
    check_picture(in_mode(129), {"..", ".."});
    check_picture(in_mode(130), {"34", "12"}, bottom_left);
    check_picture(in_mode(131), {"43", "21"}, bottom_right);
    check_picture(in_mode(133), {"31", "42"}, top_right);
    check_picture(in_mode(135), {"24", "13"}, bottom_left);
}

TEST_CASE("scanline modes choose the secondary palette") {
    Machine m = with_four_pixels();
    for (int i = 0; i < 16; ++i) set_palette_entry(m, Palette::secondary, i, 15 - i);
    m.memory[at::scanline_bits] = 0b10;

    SUBCASE("by line") {
        m.memory[at::scanline_mode] = 0x10;
        check_picture(shown(m), {"12.", "cbf", "..."});
    }
    SUBCASE("by the pixel in the hidden half") {
        m.memory[at::scanline_mode] = 0x20;
        m.memory[at::screen_mode] = 1;
        draw_pixel(m, {65, 0});
        check_picture(shown(m), {"11dd", "3344"});
    }
    SUBCASE("as a gradient in place of one colour") {
        m.memory[at::scanline_mode] = 0x30;
        check_picture(shown(m), {"12f", "34e", "fff"});
        check_picture(shown(m), {"f", "e"}, {0, 7});
    }
}
