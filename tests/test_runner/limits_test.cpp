#include "tests/test_runner/support.hpp"

namespace mote {
namespace {

const std::string out_of_calls = "the test's calls have used 10 minutes of the console's CPU";

// Setting memory costs many cycles and little time. `spend(n)` takes n seconds of the console's CPU.
struct CostlyProject : Project {
    CostlyProject() {
        write("game.p8", p8_text("function spend(n) for i = 1, 512 * n do memset(0x8000, 0, 0x4000) end end\n"
                                 "function _draw() spend(1) end printh'hello'"));
    }

    // Leaves under two seconds of a test's calls.
    const std::string use_most = "for i = 1, 598 do game.spend(1) end ";
};

}  // namespace

TEST_CASE_FIXTURE(CostlyProject, "a test that calls into the game for ever is stopped") {
    CHECK(headline("while true do game._draw() end") == out_of_calls);
    CHECK(verdict(use_most) == "ok");
}

TEST_CASE_FIXTURE(CostlyProject, "whatever else a test asks for counts towards the same limit") {
    write("empty.input", "# Nothing.\n");
    for (const char* call : {"game.abs(1)", "reboot()", "cart'game.p8'", "replay'empty.input'",
                             "record'a.input'", "expect_screen'a'", "step() expect_sound'a'", "printed()",
                             "expect({1}, {1})", "game.t = {1}", "hold('right', 0)"}) {
        CAPTURE(call);
        CHECK(headline(use_most + "step() for i = 1, 999 do for j = 1, 999 do pcall(function() " + call +
                       " end) end hold('', 0) end") == out_of_calls);
    }
}

TEST_CASE_FIXTURE(CostlyProject, "each test has limits of its own") {
    const std::string one = "function() " + use_most + "end)\n";
    CHECK(test("test('a', " + one + "test('b', " + one, "-j 1").exit == 0);
}

TEST_CASE_FIXTURE(Project, "tests that share a thread share nothing else") {
    const Result result = test(R"(
        list = {1} printh'top'
        for i = 1, 3 do
          test('t' .. i, function()
            expect(#list, 1) expect(frame(), 0) expect(game.hero.x, 0) expect(game.stat(6), '')
            add(list, game.hero) hold('right', 9) cart('game.p8', {param = 'other'})
            printh(i) expect(i < 3)
          end)
        end)",
                               "-j 1");
    CHECK(result.output.ends_with("2 passed, 1 failed\n"));
    CHECK(contains(result.output, "< 3)\n   > top\n   > 3\n2 passed"));

    const std::string roll = "function() expect(rnd(), second) end)\n";
    CHECK(
        test("srand(7) rnd() second = rnd() srand(7) rnd()\ntest('a', " + roll + "test('b', " + roll, "-j 1")
            .exit == 0);
}

TEST_CASE_FIXTURE(Project, "a long list of the game's can be filled") {
    CHECK(verdict("game.t = {} for i = 1, 30000 do expect(add(game.t, i), i) end expect(#game.t, 30000)") ==
          "ok");
}

TEST_CASE_FIXTURE(Project, "coverage is the same for any number of threads") {
    write("game.p8", p8_text("f = function() x = 1 end g = function() x = 2 end"));
    const std::string tests =
        "for i = 1, 40 do test('t' .. i, function() step(99) for j = 1, 5 do "
        "game[i % 2 == 0 and 'f' or 'g']() end end) end";
    for (const std::string jobs : {"1", "2", "7"}) {
        CHECK(test(tests, "--coverage a.info -j " + jobs).exit == 0);
        CHECK(contains(read("a.info").value_or(""), "DA:4,200\n"));
    }
}

}  // namespace mote
