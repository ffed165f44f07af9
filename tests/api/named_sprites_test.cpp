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
== map room_front over=room F=flag ==
F
== objects room ==
class=door name=exit x=8 y=-0.5 w=8 h=16 to="Deep \"♥\"" locked=false keys=2 x-mark=7
class=bat x=1 y=2
== sprite arrow ticks=1,3 ==
123 456
7.8 9.a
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

TEST_CASE("spr draws a chosen frame, which goes round") {
    check_picture(machine_after(with_assets("for i = 0, 4 do spr('blink', i, 0, {frame = i}) end "
                                            "spr(anim'arrow', 0, 1, {frame = 2, flip_x = true})")),
                  {"53453", "654.."});
    CHECK(answers("sprframes'blink', sprframes'flag', sprframes(anim'arrow')") == "3 1 2");
}

TEST_CASE("spr turns anticlockwise and scales, about its middle or a pivot") {
    const auto drawn = [](const std::string& options) {
        return machine_after(
            with_assets("camera(10, 10) spr('arrow', 12, 13, {frame = 1, " + options + "})"));
    };
    check_picture(drawn("angle = 1"), {".....", "..123", "..7.8"}, {0, 2});
    check_picture(drawn("angle = .5"), {".....", "..8.7", "..321"}, {0, 2});
    check_picture(drawn("angle = .25, pivot_x = 0, pivot_y = 0"), {"..38.", "..2..", "..17.", "....."});
    check_picture(drawn("angle = .25, pivot_x = 0, pivot_y = 0, flip_x = true"), {"..17.", "..2..", "..38."});
    check_picture(drawn("scale = 2, pivot_x = 1"),
                  {"........", ".112233.", ".112233.", ".77..88.", ".77..88.", "........"}, {0, 1});
    check_picture(drawn("scale_x = -1"), {"..321.", "..8.7."}, {0, 3});
    check_picture(drawn("scale = 0"), {"......", "......"}, {0, 3});
    check_picture(drawn("scale = 32767, pivot_x = 0.5, pivot_y = 0.5, angle = 0.1"), {"11"}, {126, 127});
    check_picture(drawn("scale = 0x.0001, pivot_x = -32768, angle = 0.3"), {"......", "......"}, {0, 3});
}

TEST_CASE("a sprite that is turned by any angle keeps about its area") {
    CHECK(output_of(with_assets(R"(
        local least, most = 9999, 0
        for angle = 0, 1, 0.03 do
          cls() spr('wall', 14, 14, {angle = angle, scale = 10})
          local area = 0
          for i = 0, 1023 do area += pget(i % 32, i \ 32) \ 7 end
          least, most = min(least, area), max(most, area)
        end
        printh(least >= 194 and most <= 206))")) == "true");
}

TEST_CASE("frames can last unequally, by themselves and in an anim") {
    RunningCart run(with_assets(
        "a = anim'arrow' function _update60() printh(sget('arrow', 0, 0) .. a.frame) a:step() end"));
    CHECK(run.step(6).output == "11 42 42 42 11 42");
}

TEST_CASE("an anim that plays once stays on its last frame, and says when that has had its time") {
    const std::string play =
        "for i = 1, 5 do local done = a:step() printh(a.frame .. tostr(done) .. tostr(a.done)) end ";
    const std::string told = "2falsefalse 2falsefalse 2falsefalse 2truetrue 2truetrue";
    CHECK(output_of(with_assets("a = anim('arrow', true) " + play + "a:reset() printh(a.done) " + play)) ==
          told + " false " + told);
}

TEST_CASE("a sprite's tags can be listed and tested") {
    CHECK(
        answers("#sprtags'flag', sprtags'wall'[1], fget('wall', 'solid'), tostr(fget(anim'blink', 'solid')), "
                "tostr(fget(mget('room', 1, 0), 'solid'))") == "0 solid true false false");
    CHECK(error_of("fget('wall', 'sold')") == "no sprite or tag is named 'sold'; did you mean 'solid'?");
}

TEST_CASE("sset paints a named sprite wherever it is drawn, until sprreset") {
    const std::string paint = "sset('wall', 1, 0, 3) sset('flag', 0, 0, nil) color(9) sset('flag', 1, 0) ";
    check_picture(
        machine_after(with_assets("cls(5) " + paint +
                                  "sset('wall', 2, 0, 1) map('room') spr('flag', 0, 1) "
                                  "tline('room', 0, 2, 1, 2, 0, 0) sprreset'wall' spr('wall', 0, 3)")),
        {"7355", "5912", "7355", "7755"});
    CHECK(answers("sget(0, 0), sget(1, 0)", paint) == "0 0");

    const std::string frames = "a = anim'blink' function at(n) a.frame = n return sget(a, 0, 0) end ";
    CHECK(answers("at(1), at(2), at(3)", frames + "sset('blink', 0, 0, 8)") == "8 8 8");
    CHECK(answers("at(1), at(2), at(3)", frames + "a.frame = 2 sset(a, 0, 0, 8)") == "3 8 5");
    CHECK(output_of(with_assets(
              "printh(sget('wall', 0, 0)) sset('wall', 0, 0, 1) if (stat(6) == '') run'again'")) == "7 7");
}

TEST_CASE("sset can change only so many frames") {
    std::string frames;
    for (int i = 0; i < 1024; ++i) frames += "1 ";
    CHECK(error_of("sset('many', 0, 0, 2) sset('wall', 0, 0, 2)\n== sprite many ==\n" + frames)
              .find("frames that sset has changed") != std::string::npos);
}

TEST_CASE("a map lists its layers, and each is a map of its own") {
    CHECK(output_of(with_assets("foreach(maplayers'room', printh) printh(#maplayers'room_front')")) ==
          "room room_front 1");
    check_picture(machine_after(with_assets("map'room'")), {"77.."});
    check_picture(machine_after(with_assets("foreach(maplayers'room', map)")), {".712"});
}

TEST_CASE("mapobjects gives each object as a new table") {
    CHECK(
        answers(
            "o.class, o.name, o.x, o.y, o.w, o.h, tostr(o.to == 'Deep \"♥\"'), tostr(o.locked), o.keys + 1, "
            "tostr(o['x-mark'])",
            "mapobjects'room'().keys = 9 o = mapobjects'room'()") ==
        "door exit 8 -0.5 8 16 true false 3 [nil]");
    const auto found = [](const std::string& arguments) {
        return output_of(
            with_assets("for o in mapobjects(" + arguments + ") do printh(o.class .. #o.name .. o.w) end"));
    };
    CHECK(found("'room'") == "door48 bat00");
    CHECK(found("'room', 'bat'") == "bat00");
    CHECK(found("'room', 'exit'") == "door48");
    CHECK(found("'room_front'") == "");
    CHECK(found("'rom'") == "error: no map is named 'rom'; did you mean 'room'?");
}

TEST_CASE("what would silently act on number 0 is an error in a Mote cart, and not in PICO-8's") {
    const std::pair<std::string, std::string> mistakes[] = {
        {"spr('flag', 0, 0, 1, 1)", "leave out w and h"},
        {"spr('flag', 0, 0, nil, 2)", "leave out w and h"},
        {"spr('flag', 0, 0, {angel = 1})", "did you mean 'angle'?"},
        {"spr('flag', 0, 0, {scale = true})", "scale must be a number"},
        {"spr('flag', 0, 0, {flip_x = 0})", "flip_x must be true or false"},
        {"sset('flag', 0, 0, 'red')", "a colour is 0 to 15"},
        {"fget('flag')", "tags in place of flags"},
        {"fget('flag', 0)", "tags in place of flags"},
        {"fget(1, 'solid')", "only a named sprite has tags"},
        {"fset('flag', 1, true)", "tags in place of flags"},
        {"mset(0, 0, 'flag')", "goes in a named map"},
        {"map('room', 0, 0, 0, 0, 16, 16)", "takes only x and y"},
        {"mapdraw('room')", "map draws a named map"},
        {"spr('flag', 0, 0, {frame = 1}, true)", "the flips go in it"},
        {"spr(1, 0, 0, {angle = 1})", "only a named sprite takes options"},
        {"sspr('flag', 0, 0, 1, 1, 0, 0, 2, 2, 0, 0)", "a flip is true or false"},
        {"sspr('flag', 0, 0, 1, 1, 0, 0, {angle = 1})", "only spr takes"},
        {"map(0, 0, 0, 0, 1, 1, 'solid')", "only a named sprite has tags"},
        {"sget(0, 0, 'flag')", "name comes first"},
        {"mget(0, 0, 'room')", "name comes first"},
        {"cls('red')", "a colour is 0 to 15"},
        {"print('a', 'b')", "a colour is 0 to 15"},
        {"rect(0, 0, 1, 1, 'red')", "a colour is 0 to 15"},
        {"btn(0, 'p2')", "players count from 0"},
        {"btn('left')", "with no quotes"},
        {"btnp('x')", "with no quotes"},
        {"cartdata'x' dset(0, 'ann')", "got string; savedata keeps other values"},
        {"cartdata'x' dset(0, true)", "got boolean; savedata keeps other values"},
        {"cartdata'x' dset('best', 1)", "savedata and loaddata take a key"},
        {"cartdata'x' dget('best')", "savedata and loaddata take a key"},
        {"cartdata'x' dset(nil, 1)", "a slot is 0 to 63"},
        {"cartdata'x' dset(64, 1)", "a slot is 0 to 63, not 64"},
    };
    for (const auto& mistake : mistakes) {
        CAPTURE(mistake.first);
        CHECK(error_of(mistake.first).find(mistake.second) != std::string::npos);
        CHECK(output_of(p8(mistake.first)) == "");
    }
    CHECK(answers("dget'1', fget'1', mget(0, 0)",
                  "cartdata'x' dset('1', '5') dset(2) fset('1', 3) mset(0, 0, '4')") == "5 3 4");
}
