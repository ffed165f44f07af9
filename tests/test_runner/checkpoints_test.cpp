#include "tests/test_runner/support.hpp"

using namespace mote;

namespace {

const std::string walks = R"(
    checkpoint("walked", function() hold("right", 20) press("x") end)
    checkpoint("further", {from = "walked"}, function() hold("right", 20) end)
)";

}  // namespace

TEST_CASE_FIXTURE(Project, "a test goes on from a checkpoint as if it had played there itself") {
    const std::string ending = R"(hold("right", 9) press("x")
        expect({game.hero.x, game.presses, game.lives, frame()}, {24, 2, 7, 55})
        expect_screen("end") save_state(name .. ".state") end))";
    const auto result = test(R"(
        function first() hold("right", 20) press("x") end
        function second() game.lives = 7 hold("right", 20) end
        checkpoint("one", first)
        checkpoint("two", {from = "one"}, second)
        test("a", function() name = "a" first() second() )" +
                                 ending + R"(
        test("b", {from = "two"}, function() name = "b" )" +
                                 ending,
                             "--update");
    CHECK_MESSAGE(result.exit == 0, result.output);
    CHECK((read("a.state").value() == read("b.state").value()));
}

TEST_CASE_FIXTURE(Project, "a checkpoint is played once in a run, however many tests and threads need it") {
    // Each time that the function is played, it makes the file one frame longer.
    const std::string code = R"(
        checkpoint("counted", function() replay("count.input") step() record("count.input") step(600) end)
        checkpoint("unused", function() record("unused.input") end)
        checkpoint("further", {from = "counted"}, step)
        for i = 1, 12 do test("t" .. i, {from = i % 2 == 0 and "counted" or "further"}, step) end)";
    REQUIRE(verdict("record('count.input')") == "ok");
    for (const int runs : {1, 2}) {
        CHECK(test(code, "-j 4").exit == 0);
        CHECK(contains(read("count.input").value(), "\nframes " + std::to_string(runs) + "\n"));
    }
    CHECK_FALSE(read("unused.input"));
}

TEST_CASE_FIXTURE(Project, "a checkpoint follows a change to the game") {
    const std::string code = walks + "test('t', {from = 'further'}, function() expect(game.lives, 3) end)";
    CHECK(test(code).exit == 0);
    write("game.p8", p8_text(replace_all(game, "lives = 3", "lives = 4")));
    CHECK(contains(test(code).output, "got 4, want 3"));
}

TEST_CASE_FIXTURE(Project, "neither a test nor a checkpoint leaves anything but the game for another") {
    const auto result = test(R"(
        checkpoint("c", function() leak = 1 press("x") end)
        for i = 1, 2 do
          test("t" .. i, {from = "c"}, function()
            expect({leak, game.lives, printed(), game.presses}, {nil, 3, {}, 1})
            leak, game.lives = 1, 0
            reboot()
            expect({game.best, frame()}, {1, 0})
          end)
        end)",
                             "-j 1");
    CHECK_MESSAGE(result.exit == 0, result.output);
}

TEST_CASE_FIXTURE(Project, "a checkpoint's lines count for each test that starts from it, in any shard") {
    const std::string code = walks + R"(
        test("a", {from = "further"}, function() end)
        test("b", {from = "walked"}, function() hold("right", 2) end))";
    const auto hits = [&](const std::string& options) {
        REQUIRE(test(code, "--coverage lcov " + options).exit == 0);
        const std::string report = read("lcov").value();
        return std::stoi(report.substr(report.find("DA:8,") + 5));  // hero.x += 1
    };
    CHECK(hits("--shard 1/2") == 20);
    CHECK(hits("--filter ': b'") == 11);
    CHECK(hits("-j 1") == 31);
    CHECK(hits("-j 2") == 31);
}

TEST_CASE_FIXTURE(Project,
                  "a checkpoint that fails is reported by each test that needs it, and by no other") {
    const auto result = test(R"(checkpoint("bad", function() press("x") expect(game.lives, 9) end)
        checkpoint("later", {from = "bad"}, step)
        test("a", {from = "later"}, step) test("b", {from = "bad"}, step) test("c", step))");
    const std::string failure = "   | game.test.lua:2: in the checkpoint 'bad': got 3, want 9\n";
    CHECK(contains(result.output, ": a\n" + failure));
    CHECK(contains(result.output, ": b\n" + failure));
    CHECK(contains(result.output, "fire 1"));
    CHECK(contains(result.output, "1 passed, 2 failed"));
}

TEST_CASE_FIXTURE(Project, "a checkpoint's golden is written once, and reported with its first test") {
    const std::string code = R"(checkpoint("c", function() step(2) expect_screen("c") end)
        for i = 1, 6 do test("t" .. i, {from = "c"}, step) end)";
    const std::string output = test(code, "--update -j 4").output;
    CHECK(output.find("c.png") < output.find("t2"));
    CHECK(output.find("c.png") == output.rfind("c.png"));
    CHECK(test(code).exit == 0);
}

TEST_CASE_FIXTURE(Project, "a mistake in naming a checkpoint is told at its line") {
    const auto says = [&](const std::string& code, const std::string& message) {
        const std::string output = test(code).output;
        CHECK_MESSAGE(contains(output, "game.test.lua:2: " + message), output);
    };
    says("checkpoint('level 9', step) test('t', {from = 'levl 9'}, step)",
         "no checkpoint above this line is named 'levl 9'; did you mean 'level 9'?");
    says("checkpoint('a', {from = 'a'}, step)", "no checkpoint above this line is named 'a'");
    says("checkpoint('a', step) checkpoint('a', step)", "an earlier checkpoint is also named 'a'");
    says("test('t', {form = 'a'}, step)", "unknown option 'form'; there is only from");
    says("test('t', {from = step}, step)", "from must be the name of a checkpoint");
    says("test('t', function() checkpoint('a', step) end)", "a checkpoint cannot be inside a test");
}

TEST_CASE_FIXTURE(Project,
                  "a checkpoint may be before the first step, or as another cart is about to start") {
    write("next.p8", p8_text("where = 'next' function _draw() end"));
    write("game.p8",
          p8_text("function _init() where = 'first' end function _update60() if (btn(5)) load'next'\nend"));
    const auto result = test(R"(
        checkpoint("nothing", function() end)
        checkpoint("begun", function() game.where = "changed" end)
        checkpoint("leaving", function() step() hold("x") end)
        test("a", {from = "nothing"}, function() expect({game.where, frame()}, {"first", 0}) end)
        test("b", {from = "begun"}, function() step() expect({game.where, frame()}, {"changed", 1}) end)
        test("c", {from = "leaving"}, function() expect(game.where, "next") end))");
    CHECK_MESSAGE(result.exit == 0, result.output);
}

TEST_CASE_FIXTURE(Project, "a recording made after a checkpoint holds the whole play from the boot") {
    REQUIRE(test(walks +
                 "test('t', {from = 'further'}, function() step(4) hold('right', 2) record('a.input') end)")
                .exit == 0);
    CHECK(verdict("replay('a.input') expect({game.hero.x, game.presses, frame()}, {21, 1, 49})") == "ok");
}

TEST_CASE_FIXTURE(Project, "a test writes a state that plays on exactly, in a test or in a run") {
    REQUIRE(verdict("hold('right', 20) press('x') save_state('out/a.state')"
                    "expect_sound('before') step(9) expect_sound('after')",
                    "--update") == "ok");
    CHECK(verdict("load_state('out/a.state') expect({game.hero.x, frame()}, {10, 23})"
                  "step(9) expect_sound('after')") == "ok");
    write("press.input", "30 x\n");
    CHECK(mote("run out/a.state --headless --input press.input --frames 34").output == "fire 2\n");
}

TEST_CASE_FIXTURE(Project, "a recording made after load_state replays alone, in a test or in a run") {
    REQUIRE(verdict("press('x') game.presses = 40 save_state('a.state')") == "ok");
    REQUIRE(verdict("load_state('a.state') press('x') record('a.input')") == "ok");
    shell("rm a.state");
    CHECK(verdict("replay('a.input') expect({game.presses, frame()}, {41, 7})") == "ok");
    CHECK(mote("run --headless --input a.input").output == "fire 41\n");
}

TEST_CASE_FIXTURE(Project, "a test's state replaces no source, and a bad or outdated one is refused") {
    CHECK(headline("save_state('game.p8')") == "the name of a state must end in .state");
    write("cart.state", p8_text("x = 1"));
    CHECK(headline("save_state('cart.state')").starts_with("cart.state: "));
    CHECK(read("cart.state") == p8_text("x = 1"));
    CHECK(headline("load_state('cart.state')") == "cart.state: this is not a state of Mote's");

    REQUIRE(verdict("step() save_state('a.state')") == "ok");
    write("game.p8", p8_text(replace_all(game, "lives = 3", "lives = 4")));
    CHECK(headline("load_state('a.state')") == "a.state: the cart has changed since this state was saved");
}
