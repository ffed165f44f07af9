#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

void tap(RunningCart& run, const std::string& button) {
    run.step(1, button).step(1);
}

bool is_open(const RunningCart& run) {
    return run.console.state().menu.is_open;
}

}  // namespace

TEST_CASE("the pause menu stops the cart, and leaves no mark or press behind") {
    RunningCart run("n=0 function _update60() n+=1 poke(0x4300, n) if (btn(4)) printh'leak'\nend");
    const Picture before = run.step(2).console.picture();
    tap(run, "pause");
    REQUIRE(is_open(run));
    CHECK(run.step(10).machine().memory[0x4300] == 3);
    CHECK(run.console.picture() != before);

    run.step(3, "o");
    CHECK(run.machine().memory[0x4300] == 5);
    CHECK(run.console.picture() == before);
    CHECK(run.output == "");
}

TEST_CASE("a cart may refuse the menu, unless the button is held for half a second") {
    RunningCart run("function _update() if (btn(6)) poke(0x5f30, 1)\nend");
    tap(run, "pause");
    CHECK_FALSE(is_open(run.step(40)));
    CHECK_FALSE(is_open(run.step(25, "pause")));
    CHECK(is_open(run.step(10, "pause")));
}

TEST_CASE("the menu opens over a cart that is stuck or has failed, and can reset it") {
    for (const char* code : {"function _update() while true do end end", "assert(false)"}) {
        RunningCart run(std::string("printh'start' ") + code);
        run.step(2).step(1, "pause").step(31);
        REQUIRE(is_open(run));
        tap(run, "down");
        tap(run, "x");
        CHECK(run.output == "start start");
    }
}

TEST_CASE("an item's callback hears left, right and choosing, and may keep the menu open") {
    RunningCart run(R"(
        menuitem(2, 'second', function(b) printh(b) menuitem(nil, 'changed') return stay end)
        menuitem(0x301, 'first', function(b) printh('first' .. b) stay = true return true end)
        function _update60() end)");
    tap(run, "pause");
    for (const char* button : {"down", "down", "left", "right", "x"}) tap(run, button);
    CHECK(run.output == "1 2 112");
    CHECK_FALSE(is_open(run));
    CHECK(run.console.state().menu.items[1]->label == "changed");

    tap(run, "pause");
    for (const char* button : {"down", "left", "o"}) tap(run, button);
    CHECK(run.output == "1 2 112 first112");
    CHECK(is_open(run));
}
