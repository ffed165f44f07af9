#include "tests/support/running_cart.hpp"
#include "tests/support/text_picture.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("the state calls return what was there before") {
    CHECK(values_of("color(0x1e), color(), color()") == "6 30 6");
    CHECK(values_of("camera()", "camera(-1.5, 300)") == "-2 300");
    CHECK(values_of("clip()", "clip(-5, 4, 20, 10)") == "0 4 15 14");
    CHECK(values_of("fillp()", "fillp(0x33cc.8)") == "13260.5");
    CHECK(values_of("pal(3, 9), pal(3, 4), pal(1, 129, 1), pal(1, 0, 1)") == "3 9 1 129");
    CHECK(values_of("palt(15, true), palt(0, false), palt(), palt()") == "false true 1 -32768");
}

TEST_CASE("the calls that draw return nothing") {
    for (const char* call :
         {"cls()", "pset()", "line(1, 2, 3, 4)", "rect()", "circfill()", "oval()", "pal()"})
        CHECK(values_of(call) == "");
}

TEST_CASE("clip needs four numbers, and can keep within the last box") {
    CHECK(values_of("clip()", "clip(2, 2, 8, 8) clip(5, 0, 50, 4, true)") == "5 2 10 4");
    CHECK(values_of("clip()", "clip(2, 2, 8, 8) clip(1, 1, 1)") == "0 0 128 128");
}

TEST_CASE("pal resets one palette or all, and keeps the fill pattern") {
    const auto after = [](const std::string& call) {
        return values_of("@0x5f01, @0x5f11, @0x5f61, fillp()",
                         "fillp(5) for p = 0, 2 do pal(1, 9, p) end " + call);
    };
    CHECK(after("pal(0)") == "1 9 9 5");
    CHECK(after("pal(2)") == "9 9 1 5");
    CHECK(after("pal()") == "1 1 1 5");
    CHECK(after("pal(nil)") == "1 1 1 5");
    CHECK(after("pal(nil, nil) pal(7) pal(1, 2, 7)") == "9 9 9 5");
}

TEST_CASE("pal takes a table, whose sixteenth item is colour 0") {
    CHECK(values_of("@0x5f10, @0x5f11, @0x5f12", "pal({[16] = -1, [1] = '8', name = 3}, 1)") == "255 8 2");
}

TEST_CASE("a colour sticks; one that is no number is black, and positions are floored") {
    check_picture(machine_after("cls(1) pset(0, 0, '9') pset(1.9, 0) pset(2, 0, nil) pset(3, 0)"
                                "pset(-0.5, 1, 8) pset('1', 1) pset(2, 1, true)"),
                  {"99..1", "18.11"});
}

TEST_CASE("line's meaning depends on how many arguments it has") {
    check_picture(
        machine_after("line(8) line(0, 0) line(2, 0) line(2, 2, 9) line() line(5, 0) line(4, 2, 6, 2, 7)"),
        {"889....", "..9....", "..9.777"});
}

TEST_CASE("Mote carts get Bresenham's line") {
    const std::string code = "line(0, 0, 10, 3) printh(pget(5, 1) .. pget(5, 2))";
    CHECK(output_of(code) == "60");
    CHECK(output_of(mote_cart(code)) == "06");
}

TEST_CASE("rrect takes a size where rect takes a corner, and a circle's radius is 4 by default") {
    check_picture(
        machine_after("rect(2, 2, 0, 0, 1) rrectfill(4, 0, 4, 3, 1, 2) rrect(9, 0, 0, 3) circ(14, 4)"),
        {"111..22......222", "1.1.2222...22...", "111..22....2...."});
}

TEST_CASE("a colour can invert one fill, but never an outline") {
    check_picture(
        machine_after(
            "poke(0x5f34, 2) circfill(1, 1, 1, 0x1803) rect(4, 0, 5, 1, 0x1804) rectfill(7, 0, 7, 0)"),
        {"3.334434", "...34433", "3.333333"});
}

TEST_CASE("glyphs name fill patterns that leave their gaps alone") {
    check_picture(machine_after("cls(1) fillp(♥) rectfill(0, 0, 3, 3, 8)"), {"8181", "8881", "1811", "1111"});
}

TEST_CASE("drawing costs cycles for what is seen of it") {
    CHECK(system_cycles_of("cls()") == 2048);
    CHECK(system_cycles_of("pset(1, 1)") == 0);
    CHECK(system_cycles_of("rectfill(-999, 0, 999, 7)") == 128);
    CHECK(system_cycles_of("line(0, 0, 63, 0)") == 8);
    CHECK(system_cycles_of("line(0, 0, 8, 4)") == 10);
    CHECK(system_cycles_of("line(-5, -5, 3, 3)") == 6);
    CHECK(system_cycles_of("circ(64, 64, 10)") == 84);
    CHECK(system_cycles_of("circfill(64, 64, 10)") == 80);
    CHECK(system_cycles_of("circ(64, 64, 30000)") == 2);
    CHECK(system_cycles_of("circfill(64, 64, 30000)") == 2048);
}

TEST_CASE("no arguments or registers make a drawing call fail") {
    CHECK(output_of(R"(
        local odd = {-32768, 0x7fff.ffff, -1, 0, 0.5, 1, 7, 64, 127, 128, 256, 0x1808, "9", "\^w\^ix", true, {}}
        for round = 1, 100 do
            reset() srand(round)
            for i = 1, round % 4 * 8 do poke(0x5f00 + rnd(0x60), rnd(256)) end
            for call in all{cls, color, pal, palt, fillp, pset, pget, line, rect, rectfill, rrect, rrectfill, circ,
                            circfill, oval, ovalfill, spr, sspr, sget, sset, fget, fset, map, mget, mset, tline,
                            print, cursor} do
                local arguments = {}
                for i = 1, 10 do arguments[i] = odd[ceil(rnd(#odd + 1))] end
                call(unpack(arguments, 1, flr(rnd(11))))
            end
        end
        printh("done"))") == "done");
}
