#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

std::string after(int frames, const std::string& code) {
    return RunningCart(code).step(frames).output;
}

// Uses this share of a frame's cycles.
const std::string burn =
    "function burn(share) local goal = stat(1) + share while stat(1) < goal do end end\n";

}  // namespace

TEST_CASE("frame 0 runs the top-level code, _init, and the first update and draw") {
    CHECK(after(1,
                "printh'top' function _init() printh'init' end "
                "function _update() printh'update' end function _draw() printh'draw' end") ==
          "top init update draw");
}

TEST_CASE("_update runs every second frame, and _update60 on every one in its place") {
    CHECK(after(5, "function _update() printh(t()) end") == "0.0667 0.1 0.1333");
    CHECK(after(3, "function _update() printh'30' end function _update60() printh(stat(8)) end") ==
          "60 60 60");
}

TEST_CASE("callbacks may be local, be defined by _init, or be swapped") {
    CHECK(after(3, "local function _draw() printh'a' end") == "a a");
    CHECK(
        after(2,
              "function _init() function _update60() printh'a' function _update60() printh'b' end end end") ==
        "a b");
    CHECK(after(3, "function _draw() printh'no' end function _mainloop() printh'own' end") == "own");
}

TEST_CASE("at 30 fps an _update60 runs twice for each draw, however late it comes") {
    const std::string callbacks = "function fast() printh'f' end function _draw() printh'd' end ";
    CHECK(after(5, callbacks + "function _update() printh's' _update60=fast end") == "s d f f d f f d");
    CHECK(after(4, callbacks + "function _update60() _set_fps(30) _update60=fast end") == "f d f f d");
    CHECK(after(5, "function _update() printh's' function _update60() printh'f' _update60=nil end end") ==
          "s f s");
}

TEST_CASE("a cart ends when it has no loop, returns, stops or shuts down") {
    const auto status = [](const std::string& code) { return RunningCart(code).step(1).console.status(); };
    CHECK(status("function _init() end") == Status::ended);
    CHECK(status("function _draw() end return") == Status::ended);
    CHECK(status("function _draw() stop() assert(false) end") == Status::ended);
    CHECK(status("extcmd'shutdown' assert(false)") == Status::shut_down);
    CHECK(status("function _draw() end") == Status::running);
}

TEST_CASE("flip and a top-level yield wait for the next frame, at the rate that _set_fps gives") {
    CHECK(after(5, "while true do printh(t()) flip() end") == "0.0333 0.0667 0.1");
    CHECK(after(3, "_set_fps(60) while true do printh'.' yield() end") == ". . .");
}

TEST_CASE("a loop that never flips runs at the console's speed, and is shown as it stands") {
    const std::string counter = "local n=0 ::a:: n+=0x.0001 poke4(0x6000,n) goto a";  // 7 cycles a pass.
    RunningCart run(counter);
    run.step(60);
    CHECK(run.machine().memory.get32(at::screen) == doctest::Approx((1 << 23) / 8.0).epsilon(0.001));
    CHECK(run.console.state().shown == capture_screen(run.machine().memory));

    RunningCart fast(counter, {.cpu = 3});
    CHECK(fast.step(20).machine().memory.get32(at::screen) ==
          doctest::Approx((1 << 23) / 8.0).epsilon(0.001));
}

TEST_CASE("a half-finished _draw is never shown") {
    RunningCart run(burn + "function _draw() poke(0x6000, 8) burn(1.5) poke(0x6000, 9) end");
    CHECK(run.step(2).console.picture()[0] == 0);
    CHECK(run.step(1).console.picture()[0] == 9);
}

TEST_CASE("a heavy cart updates twice for each draw, and recovers") {
    CHECK(after(7, burn + R"(
        n = 0
        function _update60() n += 1 printh('u' .. stat(7)) end
        function _draw() if (n < 4) burn(1.2)
          printh'd' end)") == "u60 d u30 u30 d u30 u30 d u60 d u60 d");
}

TEST_CASE("stat(1) is the share of the frame that is used, and stat(2) the system's part") {
    CHECK(after(2,
                "function _update60() memset(0x8000, 0, 13981) printh(stat(1)*100\\1 ..'/'..stat(2)*100\\1) "
                "end") == "10/10 10/10");
}

TEST_CASE("only _update and _draw can be stuck") {
    CHECK(RunningCart("function _update() while true do end end").step(1800).console.is_stuck());
    CHECK_FALSE(RunningCart("function _update() while true do flip() end end").step(1900).console.is_stuck());
    CHECK_FALSE(RunningCart("function _init() while true do end end").step(1900).console.is_stuck());
}

TEST_CASE("PICO-8 carts have a token limit, and Mote carts have none") {
    std::string code;
    for (int i = 0; i < 2731; ++i) code += "x=1\n";
    CHECK(output_of(code).starts_with("error: program too large"));
    CHECK(output_of(mote_cart(code + "printh'fits'")) == "fits");
}

TEST_CASE("an error stops the cart and is shown on its screen") {
    RunningCart run("function _update()\n  x = nothing + 1\nend");
    run.step(3);
    REQUIRE(run.console.status() == Status::failed);
    CHECK(run.console.failure()->place == Place{"test.p8", 5});
    CHECK(std::ranges::count(run.console.picture(), 7) > 100);
}

TEST_CASE("an error that is caught and raised again keeps its first place") {
    RunningCart run("c = cocreate(function()\n  x.y = 1\nend)\nassert(coresume(c))");
    CHECK(report(*run.run_to_end().console.failure()) ==
          "test.p8:7: test.p8:5: attempt to index global 'x' (a nil value)\n"
          "    assert(coresume(c))\n"
          "  test.p8:7: in top-level code\n");
}

TEST_CASE("a traceback folds a call that repeats") {
    RunningCart run("function f(n) if (n == 0) assert(false)\n  f(n - 1) end f(9)");
    CHECK(report(*run.run_to_end().console.failure())
              .ends_with(
                  "  test.p8:5: in function 'f' (9 times)\n      n = 1\n  test.p8:5: in top-level code\n"));
}
