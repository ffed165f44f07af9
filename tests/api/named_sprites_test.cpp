#include "tests/support/running_cart.hpp"
#include "tests/support/text_picture.hpp"

using namespace mote;
using namespace mote::test;

namespace {

std::shared_ptr<const Cart> with_assets(const std::string& code) {
    return mote_cart(code + R"(
== sprite flag ==
0.12
== sprite blink ticks=2 tags=prize ==
3 4 5
== sprite wall tags=solid ==
77
== map room W=wall B=blink ==
W.B
.WW
)");
}

// What a list of expressions gives, after `before`.
std::string answers(const std::string& expressions, const std::string& before = "") {
    return output_of(with_assets(before + " foreach({" + expressions + "}, printh)"));
}

std::string error_of(const std::string& code) {
    return RunningCart(with_assets(code)).run_to_end().error();
}

}  // namespace

TEST_CASE("a name in place of a number draws a named sprite, under the same draw state") {
    check_picture(machine_after(with_assets("cls(9) spr('flag', 0, 0) sspr('flag', 2, 0, 2, 1, 0, 1, 4, 1)"
                                            "tline('flag', 0, 2, 4, 2, 0.125, 0)"
                                            "camera(0, -3) pal(1, 8) spr('flag', 0, 0, true)")),
                  {".9129", "11229", "91299", "289.9"});
}

TEST_CASE("numbers, and strings that spell them, keep their meaning in a Mote cart") {
    check_picture(machine_after(with_assets("sset(8, 0, 7) spr('1', 0, 0) mset(0, 0, 1) map(0, 0, 2, 0)")),
                  {"7.7."});
    CHECK(output_of("spr('flag') printh(anim) printh(maphit) printh(overlap)") == "[nil] [nil] [nil]");
}

TEST_CASE("sget tells a named sprite's black from its gaps") {
    CHECK(answers("sget('flag', 0, 0), tostr(sget('flag', 1, 0)), tostr(sget('flag', 4, 0))") ==
          "0 [nil] [nil]");
}

TEST_CASE("a sprite with ticks loops by itself, in maps too") {
    RunningCart run(with_assets(
        "function _update60() spr('blink', 0, 9) map('room') printh(pget(0, 9) .. pget(16, 0)) end"));
    CHECK(run.step(7).output == "33 33 44 44 55 55 33");
}

TEST_CASE("an anim moves only when it is stepped") {
    CHECK(output_of(with_assets("a = anim('blink') for i = 1, 7 do printh(a.frame) a:step() end")) ==
          "1 1 2 2 3 3 1");
    CHECK(answers("a.frame", "a = anim('blink') a:step() a:step() a:step() a:reset() a:step()") == "1");
    CHECK(answers("pget(0, 0), sget(b, 0, 0)",
                  "a, b = anim'blink', anim'blink' a.frame, b.frame = 2, 0 spr(a)") == "4 5");
}

TEST_CASE("a named map is drawn, read and changed") {
    const std::string change = "mset('room', 1, 0, 'flag') mset('room', 0, 0) mset('room', 3, 0, 'wall')";
    CHECK(answers("mget('room', 1, 0), tostr(mget('room', 0, 0)), tostr(mget('room', 0, 1)), "
                  "tostr(mget('room', -1, 1))",
                  change) == "flag [nil] [nil] [nil]");
    check_picture(machine_after(with_assets(change + "map('room', -6, 0) tline('room', 0, 1, 11, 1, 1, 1)")),
                  {"....12....3.", "77......77.."});
}

TEST_CASE("an anim can be switched to another sprite, and keeps its place") {
    CHECK(answers("sget(a, 0, 0), sget(b, 0, 0)",
                  "a, b = anim'flag', anim'blink' a.frame, b.frame = 3, 3 "
                  "a.name, b.name = 'blink', 'wall'") == "5 7");
}

TEST_CASE("a named sprite's size is in pixels, and a named map's in cells") {
    CHECK(answers("sprsize('flag')") == "4 1");
    CHECK(answers("sprsize(anim'wall')") == "2 1");
    CHECK(answers("mapsize('room')") == "3 2");
    CHECK(error_of("sprsize(1)") == "bad argument #1 to 'sprsize' (string expected, got number)");
}

TEST_CASE("mapreset undoes every mset") {
    CHECK(answers("mget('room', 0, 0), tostr(mget('room', 1, 0))",
                  "mset('room', 0, 0) mset('room', 1, 0, 'flag') mapreset('room')") == "wall [nil]");
}

TEST_CASE("mapcells goes row by row through the cells that hold a sprite or tag") {
    const auto cells = [](const std::string& arguments, const std::string& body = "") {
        return output_of(with_assets("for x, y, name in mapcells(" + arguments +
                                     ") do printh(x .. y .. name) " + body + " end"));
    };
    CHECK(cells("'room'") == "00wall 20blink 11wall 21wall");
    CHECK(cells("'room', 'solid'") == "00wall 11wall 21wall");
    CHECK(cells("'room', 'blink'") == "20blink");
    CHECK(cells("'room', 'flag'") == "");
    CHECK(cells("'room', 'wall'", "mset('room', x, y) mset('room', 1, 1)") == "00wall 21wall");
    CHECK(error_of("mapcells('room', 'sold')") == "no sprite or tag is named 'sold'; did you mean 'solid'?");
}

TEST_CASE("dist does not overflow") {
    CHECK(answers("dist(1, 1, -2, 5), dist(0, 0, 18000, 24000), dist(0, 0, 0x.0003, 0x.0004) << 16") ==
          "5 30000 5");
    CHECK(answers("tostr(dist(-32768, -32768, 32767, 32767), 1)") == "0x7fff.ffff");
}

TEST_CASE("boxes overlap only if they share some area") {
    CHECK(answers("overlap(0, 0, 8, 8, 7.5, 7.5, 1, 1), overlap(0, 0, 8, 8, 8, 0, 8, 8), overlap(0, 0, 8, 8, "
                  "4, 4, 0, 1),"
                  "overlap(32000, 0, 9000, 1, 32700, 0, 1, 1)") == "true false false true");
}

TEST_CASE("maphit finds the first cell under a box, by name or by tag") {
    CHECK(answers("maphit('room', -99, -99, 999, 999, 'prize')") == "2 0");
    CHECK(answers("maphit('room', 8, 0.5, 16, 8, 'wall')") == "1 1");
    CHECK(answers("tostr(maphit('room', 8, 0, 8, 8, 'solid'))") == "[nil]");
    CHECK(answers("tostr(maphit('room', -8, 0, 8, 8, 'solid'))") == "[nil]");
    CHECK(answers("tostr(maphit('room', 4, 4, 0, 0, 'solid'))") == "[nil]");
}

TEST_CASE("an unknown name is an error that offers the nearest one") {
    CHECK(error_of("spr('flg')") == "no sprite is named 'flg'; did you mean 'flag'?");
    CHECK(error_of("anim('blnk')") == "no sprite is named 'blnk'; did you mean 'blink'?");
    CHECK(error_of("map('rom')") == "no map is named 'rom'; did you mean 'room'?");
    CHECK(error_of("mset('room', 0, 0, 'wal')") == "no sprite is named 'wal'; did you mean 'wall'?");
    CHECK(error_of("tline('rooms')") == "no map or sprite is named 'rooms'; did you mean 'room'?");
    CHECK(error_of("maphit('room', 0, 0, 1, 1, 'sold')") ==
          "no sprite or tag is named 'sold'; did you mean 'solid'?");
    CHECK(error_of("spr({})") == "bad argument #1 to 'spr' (anim expected, got another table)");
}
