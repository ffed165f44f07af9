#include "tests/support/running_cart.hpp"

using namespace mote::test;

TEST_CASE("property: a cart cannot tell that nobody hears it") {
    const std::string code = R"(
        for a = 0x3100, 0x42ff do poke(a, rnd(256)) end
        for n = 0, 63 do poke(0x3241 + n * 68, 1 + rnd(4)) end
        function _update60()
          if (rnd() < .1) sfx(rnd(66) - 2, rnd(5) - 1, rnd(8), rnd(8))
          if (rnd() < .02) music(rnd(64), rnd(500))
          if (rnd() < .05) poke(0x5f40, rnd(256))
          if (rnd() < .05) poke(0x5f2f, rnd(2))
          if (rnd() < .1) serial(0x808, 0, rnd(900))
          local seen = stat(108)
          for n = 16, 26 do seen ..= "," .. tostr(stat(n)) .. "," .. tostr(stat(n + 30)) end
          printh(seen .. tostr(stat(57)))
        end)";
    for (uint32_t seed = 0; seed < 4; ++seed) {
        RunningCart heard(code, {.seed = seed});
        RunningCart unheard(code, {.seed = seed});
        unheard.console.disable_sound();
        REQUIRE(heard.step(400).error() == "");
        CHECK((unheard.step(400).output == heard.output));
        CHECK(heard.events.size() > 350);
        CHECK(unheard.console.samples().empty());
    }
}
