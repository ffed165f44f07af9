#include "tests/support/running_cart.hpp"
#include "tests/support/text_picture.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// The top row of sprites 1 and 2 counts from 1 to 15.
Machine after(const std::string& code) {
    return machine_after("for x = 1, 15 do sset(7 + x, 0, x) end " + code);
}

}  // namespace

TEST_CASE("spr's size is in sprites and may have a fraction") {
    check_picture(
        after("spr(1.9, 0, 0) spr(1, 0, 1, 1.3, 0.2) spr(1, 0, 2, 0.5, 0.125, true) spr(1, 0, 3, nil, nil, 0)"
              "spr(1, 0, 4, 0.1) spr(1, 9, 4, -1)"),
        {"12345678...", "123456789a.", "4321.......", "87654321...", "..........."});
}

TEST_CASE("sspr keeps the source's size unless given another") {
    check_picture(
        after("sspr(8, 0, 3, 1, 0, 0) sspr(8, 0, 3, 1, 0, 1, 6) sspr(8, 0, 3, 1, 0, 2, 3, 1, true)"),
        {"123...", "112233", "321..."});
}

TEST_CASE("sset uses the pen without changing it, and ignores the draw state") {
    CHECK(values_of("sget(0, 0), sget(1, 0), sget(128, 0), color()",
                    "camera(9, 9) pal(3, 4) color(3) sset(0, 0) sset(1, 0, 21) sset(128, 0)") == "3 5 0 3");
}

TEST_CASE("flags are read and set singly or all at once") {
    const std::string before =
        "fset(2, 0b1011) fset(2, 4, true) fset(2, 0, false) fset(2, 8, true) fset(256, 1)";
    CHECK(values_of("fget(2), fget(2, 1), fget(2, 0), fget(2, 33), fget(256), fget(-1, 0)", before) ==
          "26 true false false 0 false");
}

TEST_CASE("map draws the whole map unless given a size") {
    check_picture(after("mset(127, 63, 1) mset(0, 0, 2) map(0, 0, -1016, -504) map(0, 0, 0, 1, nil, nil)"
                        "mapdraw(0, 0, 0, 2, 0, 1) map(0, 0, 0, 3, 1, 1, 1)"),
                  {"12345678", "9abcdef.", "........", "........"});
}

TEST_CASE("tline steps by one pixel, at whatever precision, until reset") {
    check_picture(after("mset(0, 0, 1) tline(0, 0, 3, 0, 0.25, 0) tline(16) tline(0, 1, 3, 1, 4, 0)"
                        "reset() tline(0, 2, 3, 2, 0, 0, 0.25)"),
                  {"3456.", "5678.", "1357."});
}

TEST_CASE("sprites cost two cycles for each pixel in view") {
    CHECK(system_cycles_of("spr(1, -4, 0)") == 64);
    CHECK(system_cycles_of("sspr(0, 0, 8, 8, 0, 0, 16, 16)") == 512);
    CHECK(system_cycles_of("map()") == 2);
    CHECK(system_cycles_of("mset(0, 0, 1) mset(16, 0, 1) map()") == 128);
}
