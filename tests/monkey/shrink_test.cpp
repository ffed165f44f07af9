#include "tests/monkey/hunt.hpp"

namespace mote::test {
namespace {

TEST_CASE("shrinking leaves only the presses that matter") {
    for (uint32_t seed = 0; seed < 8; ++seed) {
        const Hunt hunt(R"(
            at, code = 1, {2, 3, 2, 3, 0, 1, 4, 5}
            function _update60()
              if (btnp() > 0) at = btnp() == 1 << code[at] and at + 1 or 1
              assert(at <= 8)
            end)",
                        seed);
        CHECK(words_of(hunt.shrunk()) == "0 up, 1 down, 2 up, 3 down, 4 left, 5 right, 6 o, 7 x, 8 -");
    }
}

TEST_CASE("a failure that needs only time gets no presses") {
    const auto finding = Hunt("n = 0 function _update60() n += 1 assert(n < 500) end").shrunk();
    CHECK(words_of(finding) == "");
    CHECK(finding.frames == 500);
}

TEST_CASE("a journey becomes one long hold") {
    const auto finding = Hunt("x = 0 function _update60() if (btn(1)) x += 1\nassert(x < 300) end").shrunk();
    CHECK(words_of(finding) == "0 right, 300 -");
}

TEST_CASE("shrinking keeps to the failure that was found") {
    const Hunt hunt(R"(
        function _update60()
          armed = armed or btn(4)
          assert(not btn(5), armed and "armed" or "unarmed")
        end)");
    const monkey::Moves moves = {{{}, 9}, {{.pads = {bit(Button::o)}}, 9}, {{.pads = {bit(Button::x)}}, 1}};
    const Failure failure = RunningCart(hunt.subject.cart).step(1, "o x").console.failure().value();
    CHECK(words_of(shrink(hunt.subject, {moves, 19, failure}, {1000})) == "0 o, 1 x, 2 -");

    SUBCASE("and changes nothing with no budget") {
        CHECK(shrink(hunt.subject, {moves, 19, failure}, {0}).moves == moves);
    }
}

TEST_CASE("the way to a stuck frame shrinks too, and is not mistaken for a slow one") {
    const Hunt hunt(R"(
        function _update60()
          if btnp(4) then for i = 1, 3000 do cls() end armed = true end
          while (armed and btn(5)) cls()
        end)");
    const auto finding = hunt.shrunk();
    CHECK(finding.is_stuck);
    CHECK(finding.moves.size() <= 3);
    CHECK(reproduces(hunt.subject, recording_of(hunt.subject, finding), finding));
    CHECK_FALSE(reproduces(hunt.subject, recording_of(hunt.subject, {.frames = finding.frames}), finding));
}

}  // namespace
}  // namespace mote::test
