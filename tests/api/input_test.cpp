#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("btn tells players apart, and gives bits when asked for no button") {
    RunningCart run(
        "function _update() printh(tostr(btn(1)) .. tostr(btn(1, 1)) .. tostr(btn(nil)) .. btn()) end");
    CHECK(run.step(1, "left right 1:up").output == "truefalsefalse1027");
}

TEST_CASE("btnp repeats after 15 updates and then every 4, twice as many at 60 fps") {
    const auto presses = [](const std::string& callback, const std::string& before = "") {
        RunningCart run(before + " n=0 function " + callback + "() n+=1 if (btnp(5)) printh(n)\nend");
        return run.step(48, "x").output;
    };
    CHECK(presses("_update") == "1 16 20 24");
    CHECK(presses("_update60") == "1 31 39 47");
    CHECK(presses("_update", "poke(0x5f5c, 10, 9)") == "1 11 20");
    CHECK(presses("_update", "poke(0x5f5c, 255)") == "1");
}

TEST_CASE("a 30 fps cart misses no press, however short") {
    RunningCart run("function _update() printh(btnp(4)) end");
    CHECK(run.step(1).step(1, "o").step(1).step(2).output == "false true false");
}

TEST_CASE("the mouse and keyboard are seen only when they are switched on") {
    const std::string code =
        "function _update60() printh(stat(32)..stat(33)..stat(34)..stat(36)..tostr(stat(28, "
        "4))..tostr(btn(5)))"
        " while stat(30) do printh(stat(31)) end end";
    const std::string input = "mouse=7,8,2 wheel=-1 key=4 type=ab";
    CHECK(RunningCart(code).step(1).step(1, input).output == "0000falsefalse 0000falsefalse");
    CHECK(RunningCart("poke(0x5f2d, 3) " + code).step(1).step(1, input).output ==
          "0000falsefalse 782-1truetrue a b");
}

TEST_CASE("the clipboard holds what the player pastes or the cart writes") {
    RunningCart run("printh(#stat(4)) flip() printh(stat(4)) printh('♥', '@clip') printh(stat(4))");
    CHECK(run.step(1).step(2, "paste=hi").output == "0 hi ♥");
    CHECK(std::ranges::count(run.events, Event{Event::Kind::clipboard, "", "♥"}) == 1);
}

TEST_CASE("a dropped file is read through serial") {
    RunningCart run(
        "while stat(120) do printh(serial(0x800, 0, 2) .. chr(@0)) end printh(serial(0x123, 0, 2))");
    CHECK(run.step(1, "drop=abc").output == "2a 1c 0");
}

TEST_CASE("only Mote carts have names for the buttons") {
    CHECK(output_of(mote_cart("printh(LEFT .. RIGHT .. UP .. DOWN .. O .. X)")) == "012345");
    CHECK(values_of("LEFT") == "[nil]");
}
