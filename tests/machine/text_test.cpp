#include "runtime/machine/text.hpp"

#include <string>

#include "runtime/machine/shapes.hpp"
#include "tests/machine/plain_drawing.hpp"

using namespace mote;
using namespace std::literals;

// In these strings \1 to \6 are a cart's \* \# \- \| \+ and \^, and \16 and \17 switch fonts. Three digits
// are written where a digit follows.

namespace {

Machine printed(std::string_view text, Point position = {}) {
    Machine m;
    print(m, text, position);
    return m;
}

int width_of(std::string_view text, const Machine& start = {}) {
    Machine m = start;
    return print(m, text, Point{0, -20}).x;
}

// A font of 5 by 7 cells, whose 'a' is a short diagonal and a bar too wide for the cell.
Machine with_custom_font() {
    Machine m;
    m.memory.set32(at::font, 0x00'07'09'05);
    m.memory.set32(at::font + 8 * 'a', 0x00'ff'02'01);
    return m;
}

}  // namespace

TEST_CASE("lower case is tall, unless the cart asks for the cases to be swapped") {
    Machine m = printed("Hi!\x87");
    print(m, "Hi!", Point{20, 0}, TallLetters::upper_case);
    check_picture(m, {
                         "....666..6...66.66..6.6......6.",
                         "6.6..6...6...66666..6.6.666..6.",
                         "6.6..6...6...66666..666..6...6.",
                         "666..6........666...6.6..6.....",
                         "6.6.666..6.....6....6.6.666..6.",
                     });
}

TEST_CASE("every glyph but the space has ink, and leaves its cell's last row and column blank") {
    for (int code = first_glyph; code < 256; ++code) {
        const GlyphBits room = code < first_wide_glyph ? 0x07'07'07'07'07 : 0x7f'7f'7f'7f'7f;
        CAPTURE(code);
        CHECK((built_in_font[code] & ~room) == 0);
        CHECK((built_in_font[code] == 0) == (code == ' '));
    }
}

TEST_CASE("print ends with a newline unless told not to") {
    CHECK(cursor_position(printed("ab", {5, 5})) == Point{5, 11});
    CHECK(cursor_position(printed("ab\0cd"sv, {5, 5})) == Point{13, 5});
    CHECK(cursor_position(printed("ab\ac1x", {5, 5})) == Point{13, 5});
    Machine m;
    m.memory[at::features] = 0x04;
    print(m, "ab");
    CHECK(cursor_position(m) == Point{8, 0});
}

TEST_CASE("print returns the farthest that it reached") {
    Machine m;
    CHECK(print(m, "hello\nb", Point{0, 0}) == Point{20, 12});
    CHECK(print(m, "a\nbc", Point{-20, -20}) == Point{-12, -8});
    CHECK(print(m, "a\nb\0"sv, Point{0, 0}) == Point{4, 6});
    CHECK(print(m, "a\6!4300b", Point{0, 9}) == Point{4, 9});
    CHECK(width_of("a\t") == 16);
    CHECK(width_of("\6s1\6s0\t") == 16);
    CHECK(width_of("\6s5\t\t") == 40);
    CHECK(width_of("\0015z\0010y") == 20);
    CHECK(width_of("\6x6a\x87") == 16);
    CHECK(width_of("\6wa\6-wa") == 12);
    CHECK(width_of("\as4c2 ab") == 8);
    CHECK(width_of("\ac2\6wab") == 16);
}

TEST_CASE("a line is as high as its tallest glyph") {
    CHECK(cursor_position(printed("\6ta\6-ta\nb")).y == 18);
    CHECK(cursor_position(printed("\6t\6-ta")).y == 6);
    CHECK(cursor_position(printed("\6y9\n")).y == 18);
    CHECK(cursor_position(printed("\6ta\n\nb")).y == 12 + 6 + 12);
}

TEST_CASE("control codes move the position") {
    const auto after = [](const std::string& codes) {
        return cursor_position(printed(codes + '\0', {20, 30}));
    };
    CHECK(after("\3f\4i") == Point{19, 32});
    CHECK(after("\5hf") == Point{21, 29});
    CHECK(after("a\x87\b") == Point{24, 30});
    CHECK(after("abc\r") == Point{20, 30});
    CHECK(after("\6j2a") == Point{8, 40});
    CHECK(after("a\nb\6g") == Point{20, 30});
    CHECK(after("a\6hb\n") == Point{24, 36});
    CHECK(after("\0013\n") == Point{20, 48});
    CHECK(after("\6r7abc") == Point{24, 36});
    CHECK(after("\6c1") == Point{0, 0});
}

TEST_CASE("a repeated command takes the same parameters each time") {
    CHECK(width_of("\0014\3j") == 4 * 3);
    CHECK(width_of("\0013\6:0000000000000000a") == 3 * 8 + 4);
}

TEST_CASE("a parameter that the end of the text cuts off is 0, and no newline follows") {
    for (const char* text : {"\1", "\0013", "\2", "\6", "\6-", "\6o", "\6x", "\v", "\v5", "\6@43000009abc"}) {
        CAPTURE(text);
        CHECK(cursor_position(printed(text, {20, 30})) == Point{20, 30});
    }
    CHECK(cursor_position(printed("\5h", {20, 30})) == Point{21, 14});
    CHECK(cursor_position(printed("\6j3", {20, 30})) == Point{12, 0});
    CHECK(printed("\f").memory[at::pen] == 0);
    CHECK(printed("\6@43000009abc").memory[0x4302] == 'c');
    check_picture(printed("\6.\5\2"), {"6.6", ".6.", "..."});
}

TEST_CASE("hex digits that are too few print as text") {
    for (const std::string command : {"\6o7", "\6:", "\6;", "\6@", "\6!"}) {
        CAPTURE(command);
        CHECK((printed(command + "f").memory.bytes == printed("f").memory.bytes));
    }
}

TEST_CASE("text wraps between any two characters, when that is switched on") {
    Machine m;
    const std::string text(33, 'a');
    CHECK(print(m, text, Point{0, 0}) == Point{132, 6});
    m.memory[at::features] = 0x80;
    CHECK(print(m, text, Point{0, 0}) == Point{128, 12});
    CHECK(print(m, "\6-$" + text, Point{0, 0}) == Point{132, 6});
}

TEST_CASE("a wide glyph wraps only if it would not fit undoubled") {
    Machine m;
    CHECK(print(m, "\6r3\6waa", Point{0, 0}) == Point{16, 6});
    CHECK(print(m, "\6r3\6waa", Point{1, 0}) == Point{9, 12});
}

TEST_CASE("scrolling and clearing keep inside the clip rectangle, and leave it as it is") {
    Machine m;
    clear_screen(m, 1);
    draw_pixel(m, {1, 7});
    set_clip(m, {1, 1, 5, 8});
    set_cursor(m, {0, 120});
    print(m, "");
    check_picture(m, {"111111", "161111", "1....1"});
    check_picture(m, {"1....1", "111111"}, {0, 7});
    print(m, "\6c9", Point{});
    check_picture(m, {"111111", "199991", "199991"});
    check_picture(m, {"199991", "111111"}, {0, 7});
    CHECK(clip_rect(m) == Rect{1, 1, 5, 8});
}

TEST_CASE("printing at the cursor scrolls the screen") {
    Machine m;
    draw_pixel(m, {50, 20});
    const auto prints_from = [&](int y, int cursor_after, int rows_scrolled) {
        set_cursor(m, {0, y});
        print(m, "a");
        CHECK(cursor_position(m).y == cursor_after);
        CHECK(pixel_at(&m.memory[at::screen], {50, 20 - rows_scrolled}) == 6);
    };
    SUBCASE("not while another line fits") {
        prints_from(116, 122, 0);
    }
    SUBCASE("by a line after the newline") {
        prints_from(118, 118, 6);
    }
    SUBCASE("before a glyph as well") {
        prints_from(131, 122, 15);
    }
    SUBCASE("not when switched off") {
        m.memory[at::features] = 0x40;
        prints_from(131, 137, 0);
    }
    SUBCASE("not when the camera brings the text into view") {
        set_camera(m, {0, 128});
        prints_from(128, 134, 0);
    }
}

TEST_CASE("wide, tall, striped and pinball text") {
    check_picture(printed("\6w+\6t+\6=+\6-t+\6p+"), {
                                                        "........................................",
                                                        "..66.......................6............",
                                                        "666666....66......66.....6.6.6.....6....",
                                                        "..66......66...............6............",
                                                        "........666666..666666...........6.6.6..",
                                                        "........666666..........................",
                                                        "..........66......66...............6....",
                                                        "..........66............................",
                                                    });
}

TEST_CASE("pinball is a mode of its own, apart from wide and tall") {
    CHECK((printed("\6p\6-w\6-t+").memory.bytes == printed("\6p+").memory.bytes));
    CHECK((printed("\6w\6p\6-p+").memory.bytes == printed("\6w+").memory.bytes));
}

TEST_CASE("padding doubles with the glyph") {
    check_picture(printed("\6w\0023 ", {3, 3}), {"....", "....", ".333", ".333"});
    check_picture(printed("\6t\0023 ", {3, 3}), {"....", "..33", "..33", "..33"});
}

TEST_CASE("the background takes the fill pattern, and the ink does not") {
    Machine m;
    clear_screen(m, 1);
    m.memory.set16(at::fill_pattern, 0x5555);
    print(m, "\0023-", Point{0, 0});
    m.memory[at::fill_flags] = fill_flag::transparent;
    print(m, "\0023-", Point{8, 0});
    check_picture(m, {"3.3.11113131", "666.11116661"}, {0, 1});
}

TEST_CASE("inverting stops after eight of the font's rows") {
    check_picture(printed("\6yc\6i "), {"6666.", "....."}, {0, 7});
    check_picture(printed("\6yc\6t\6i "), {"6666.", "....."}, {0, 15});
}

TEST_CASE("an inverted block is outlined, inside and out") {
    check_picture(printed("\6i\6o15a.", {2, 2}), {".11111.", "1666661", "1666661", "1666661", "1666661",
                                                  "1666661", "1661661", "1666661", ".11111."});
    check_picture(printed("\6i\6xz\6o!10 "), {"..6."}, {33, 0});
}

TEST_CASE("an outline in the ink's colour keeps the ink that it began with") {
    check_picture(printed("\f2\6o$18\f3-", {1, 0}), {"23332"}, {0, 2});
}

TEST_CASE("an underline lies below the cell, from its padded edge") {
    check_picture(printed("\6u ", {2, 0}), {"........", ".66666..", "........"}, {0, 5});
    check_picture(printed("\6-b\6u ", {2, 0}), {"..66666."}, {0, 6});
    check_picture(printed("\6w\6u ", {2, 0}), {"66666..."}, {0, 6});
    check_picture(printed("\6yc\6u ", {2, 0}), {".66666.."}, {0, 8});
}

TEST_CASE("background and invert cover the cell and its padding") {
    check_picture(printed("\0023+\6-# \6i+\6-i \6-b\6#+", {1, 1}), {
                                                                       "33333...66666........",
                                                                       "33333...66666....3333",
                                                                       "33633...66.66....3633",
                                                                       "36663...6...6....6663",
                                                                       "33633...66.66....3633",
                                                                       "33333...66666....3333",
                                                                       "33333...66666....3333",
                                                                       ".....................",
                                                                   });
}

TEST_CASE("outlines, shadows and underlines") {
    check_picture(printed("\6o15a+ \6o280+ \6o!ff+ \6o000\6u+", {1, 0}), {
                                                                             "..1..............666.........",
                                                                             ".161......6.....66.66.....6..",
                                                                             "16661....666....6...6....666.",
                                                                             ".161......622...66.66.....6..",
                                                                             "..1........2.....666.........",
                                                                             ".............................",
                                                                             "........................66666",
                                                                         });
}

TEST_CASE("a decoration sits by the last glyph, and a second one by the position") {
    const Machine m = printed("\f1-\f2\vq-\f3\vq-\f4-");
    check_picture(m, {"222.333.", "........", "111.444."});
    CHECK(m.memory[at::pen] == 4);
}

TEST_CASE("a decoration with no glyph before it is placed from the corner of the screen") {
    check_picture(printed("\vz-", {50, 50}), {".666."}, {0, 2});
}

TEST_CASE("a one-off glyph is eight pixels square, and a zero in it is data") {
    const Machine m = printed("\6:0182000000000000\6.\0\3\0\0\0\0\0\0"sv);
    check_picture(m, {"6..........", ".6.....666."});
    CHECK(cursor_position(m).y == 8);
}

TEST_CASE("text can write to memory") {
    const Machine m = printed("\6@43000002xyz\6!4400abc");
    CHECK(m.memory.get32(0x4300) == ('x' | 'y' << 8));
    CHECK(m.memory[0x4402] == 'c');
    CHECK(cursor_position(m) == Point{4, 0});
}

TEST_CASE("a custom font is cropped to its cell, and can adjust each glyph") {
    Machine m = with_custom_font();
    CHECK(width_of("\16a\x87\17a", m) == 18);
    print(m, "\16a", Point{0, 1});
    m.memory[at::font + 5] = 1;
    m.memory[at::font + 'a' / 2] = 0xe0;  // Two narrower, and one higher.
    CHECK(print(m, "\16a", Point{7, 1}) == Point{10, 8});
    check_picture(m, {
                         ".......6...",
                         "6.......6..",
                         ".6.....666.",
                         "66666......",
                     });
}

TEST_CASE("a custom font can have its own tab stops") {
    Machine m = with_custom_font();
    m.memory[at::font + 6] = 10;
    CHECK(print(m, "\16\t", Point{3, 0}).x == 10);
    m.memory[at::font + 5] = 2;
    CHECK(print(m, "\16\t", Point{3, 0}).x == 13);
}

TEST_CASE("registers give each print its first modes and sizes") {
    Machine m = with_custom_font();
    m.memory[at::print_modes] = 0x84;
    CHECK(width_of("a", m) == 4);
    m.memory[at::print_modes] = 0x85;
    CHECK(width_of("a", m) == 10);
    m.memory[at::print_modes] = 0;
    m.memory.set16(at::print_sizes, 0x5903);
    CHECK(width_of("a\x87", m) == 3 + 9);
    CHECK(width_of("\t", m) == 4 * (5 + 1));
    m.memory[at::features] = 0x10;  // The same bytes now serve sget, mget and pget.
    CHECK(width_of("a", m) == 4);
}

TEST_CASE("the size registers do not reach a custom font, and a change of font discards them") {
    Machine m = with_custom_font();
    m.memory.set16(at::print_sizes, 0x5903);
    CHECK(width_of("a\16a\17a", m) == 3 + 5 + 4);
    CHECK(width_of("\17\t", m) == 16);
    m.memory[at::print_modes] = 0x81;
    CHECK(width_of("a", m) == 5);
}

TEST_CASE("a custom font with no sizes is 8 by 8, if the register chose it") {
    Machine m;
    CHECK(width_of("\16ab", m) == 0);
    m.memory[at::print_modes] = 0x81;
    CHECK(print(m, "a\x87", Point{0, 0}) == Point{16, 8});
}

TEST_CASE("a print that waits can be copied and carried on later") {
    const std::string_view text = "a\0063\6d2\0012b";
    Machine m;
    PrintJob job = begin_print(m, Point{0, 0}, TallLetters::lower_case);
    CHECK(continue_print(m, job, text).frames_to_wait == 4);
    CHECK(cursor_position(m).x == 4);

    static_assert(std::is_trivially_copyable_v<PrintJob>);
    PrintJob copy = job;
    CHECK(continue_print(m, copy, text).frames_to_wait == 2);
    CHECK(continue_print(m, copy, text).frames_to_wait == 2);
    CHECK_FALSE(copy.done);
    CHECK(continue_print(m, copy, text).frames_to_wait == 0);
    CHECK(copy.done);
    CHECK((m.memory.bytes == printed("abb").memory.bytes));
}

TEST_CASE("a text that asks for a lot of work is printed in stretches") {
    for (const std::string& text : {std::string(5000, 'a'), "\1\xff\n"s, "\6c1\6c2\6c3"s}) {
        Machine m;
        PrintJob job = begin_print(m, {}, TallLetters::lower_case);
        CHECK(continue_print(m, job, text).frames_to_wait == 0);
        CHECK_FALSE(job.done);
    }
}

TEST_CASE("property: glyphs follow the plain rule, at any size and on any background") {
    plain::check_alike(2000, [](plain::Dice& dice, Machine& real, Machine& model) {
        const Glyph glyph{load_word(&real.memory[dice.between(0, 999)]), dice.between(0, 11),
                          dice.between(0, 11)};
        TextStyle style{.modes = text_mode::padding, .background = 3};
        for (const int mode : {text_mode::wide, text_mode::tall, text_mode::background, text_mode::invert})
            if (dice.one_in(4)) style.modes |= mode;
        const Point corner = dice.point();
        draw_glyph(real, Canvas(real), glyph, style, corner);

        for (int y = -style.scale_y(); y < glyph.height * style.scale_y(); ++y) {
            for (int x = -style.scale_x(); x < glyph.width * style.scale_x(); ++x) {
                const int u = x / style.scale_x(), v = y / style.scale_y();
                const bool set = x >= 0 && y >= 0 && u < 8 && v < 8 && (glyph.bits >> (8 * v + u) & 1) != 0;
                const Point p = corner + Point{x, y};
                if (style.has(text_mode::background)) plain::shape_pixel(model, p, 3);
                if (v < 8 && set != style.has(text_mode::invert))
                    plain::store(model, p, plain::mapped(model, model.memory[at::pen]));
            }
        }
    });
}

TEST_CASE("property: any text under any registers is read to its end") {
    plain::Dice dice;
    for (int trial = 0; trial < 500; ++trial) {
        Machine m;
        dice.scramble(m, at::font, at::gpio - at::font);
        std::string text;
        while (text.size() < 60) {
            if (dice.one_in(3)) text += "\6"s + "cdghjrsxywtpib#uo.:,;$=-"[dice.between(0, 23)];
            text += static_cast<char>(dice.between(1, dice.one_in(2) ? 15 : 255));
        }
        PrintJob job = begin_print(m, dice.one_in(2) ? std::optional(dice.point()) : std::nullopt,
                                   TallLetters::lower_case);
        while (!job.done) continue_print(m, job, text);
        REQUIRE(job.read == text.size());
    }
}
