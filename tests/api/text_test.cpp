#include "tests/support/running_cart.hpp"
#include "tests/support/text_picture.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("print's colour follows the text or the position") {
    check_picture(machine_after("cursor(0, -9) print('-', 8) print('-', 4, 0) print('-', 8.9, 0, 9)"),
                  {"...........", "...........", "888.888.999"});
}

TEST_CASE("print shows any value, and returns its right and bottom edges") {
    CHECK(values_of("print(-1.5, 10, 20)") == "26 26");
    CHECK(values_of("print(nil)") == "20 6");
    CHECK(values_of("print(setmetatable({}, {__tostring = function() return 'ab' end}), 1, 1)") == "9 7");
    CHECK(values_of("print()") == "");
}

TEST_CASE("cursor sets the margin, and returns the old place and pen") {
    CHECK(values_of("cursor()", "cursor(5, 7, 9) print('a\\nb')") == "5 19 9");
}

TEST_CASE("Mote carts draw upper case tall") {
    check_picture(machine_after("print('tT')"), {"666....", ".6..666"});
    check_picture(machine_after(mote_cart("print('tT')")), {"....666", "666..6."});
}

TEST_CASE("a print that waits lets frames pass and shows what it has drawn, even in a coroutine") {
    RunningCart run(R"(coresume(cocreate(function() print("-\^3-", 0, 0) printh("done") end)))");
    run.step(8);
    CHECK(run.output == "");
    CHECK(pixel_at(run.console.state().shown.pixels.data(), {0, 2}) == 6);
    check_picture(run.machine(), {"666....."}, {0, 2});
    CHECK(run.step().output == "done");
    check_picture(run.machine(), {"666.666."}, {0, 2});
}

TEST_CASE("a print that has waited returns nothing, but one that only outlasts a frame returns its edges") {
    CHECK(values_of("select('#', print('\\^1a')), select('#', print('\\^d1a'))") == "0 0");
    CHECK(values_of("print(s, 0, 0)", "s = 'a\\r' for i = 1, 13 do s ..= s end") == "4 6");
}

TEST_CASE("a very long print is spread over frames") {
    RunningCart run(R"(s = "\*z\n" for i = 1, 5 do s ..= s end print(s) printh("done"))");
    CHECK(run.step(10).output == "");
    CHECK(run.run_to_end().output == "done");
}

TEST_CASE("stop prints its message and ends the cart") {
    RunningCart run("stop('-', 1, 0, 8) printh('after')");
    CHECK(run.run_to_end().output == "");
    CHECK(run.console.status() == Status::ended);
    check_picture(run.machine(), {".888."}, {0, 2});
    CHECK(output_of("stop() printh('after')") == "");
}

TEST_CASE("print costs by the character, and double with an outline") {
    CHECK(system_cycles_of("print('abcd', 0, 0)") == 76 + 4 * 25);
    CHECK(system_cycles_of("print('\\^o0ffabcd', 0, 0)") == 76 + 9 * 25);
}

TEST_CASE("textsize measures as print lays out") {
    const auto size = [](const std::string& value) {
        return output_of(mote_cart("camera(9, 9) foreach({textsize(" + value + ")}, printh)"));
    };
    CHECK(size("'Hi ♥'") == "20 6");
    CHECK(size("-1.5") == "16 6");
    CHECK(size(R"('ab\0')") == "8 6");
    CHECK(size(R"('a\n\^w\^t\f8bc')") == "16 18");
    CHECK(size("setmetatable({}, {__tostring = function() return 'ab' end})") == "8 6");
    CHECK(size("('a'):rep(4097)").ends_with("(text is longer than 4096 characters)"));
}

TEST_CASE("textsize draws, pokes and plays nothing") {
    CHECK(output_of(mote_cart(R"(
        local function everything() return chr(peek(0x4300, 0x3d00)) end
        local before = everything()
        textsize('\^c3\f8text\^1\a\^@43000001x')
        printh(everything() == before))")) == "true");
}
