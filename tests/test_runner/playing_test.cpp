#include "tests/test_runner/support.hpp"

using namespace mote;

TEST_CASE("a test starts after _init, and frames run as in mote run") {
    const Project project;
    CHECK(project.verdict("expect(game.lives, 3) expect(frame(), 0) hold('right', 5) expect(game.hero.x, 3) "
                          "step(4) expect(game.hero.x, 3) expect(frame(), 9)") == "ok");
}

TEST_CASE("each press is seen once, at either frame rate") {
    const Project project;
    CHECK(project.verdict("press'x' press'x' step() press'x' expect(game.presses, 3)") == "ok");
    project.write("game.p8",
                  p8_text("n=0 function _update60() if (btn(4) and not was) n+=1\nwas=btn(4) end"));
    CHECK(project.verdict("press'o' press'o' expect({game.n, frame()}, {2, 4})") == "ok");
}

TEST_CASE("wait_until counts frames, and fails at its limit") {
    const Project project;
    CHECK(project.verdict("expect(wait_until(function() return game.hero.x == 4 end, 50, 'right'), 7)") ==
          "ok");
    CHECK(project.headline("wait_until(function() end, 20)") ==
          "the condition was still false after 20 frames");
}

TEST_CASE("replay plays an input file, and a recording brings its own seed") {
    const Project project;
    project.write("walk.input", "2 right\n8 -\n");
    CHECK(project.verdict("replay'walk.input' expect({game.hero.x, frame()}, {3, 9})") == "ok");
    project.write("play.input", "mote input 1\nseed 1\nframes 4\n");
    CHECK(project.verdict("replay'play.input' expect({game.rnd(), frame()}, {0x0.14b7, 4})") == "ok");
    CHECK(contains(project.headline("step() replay'play.input'"), "replay it first"));
}

TEST_CASE("record writes the play since the boot, with its seed and saves") {
    const Project project;
    const std::string outcome = "expect({game.hero.x, game.best, game.rnd(), frame()}, {3, 1, 0x0.14b7, 9})";
    CHECK(project.verdict("cart('game.p8', {seed = 1}) press'x' reboot() expect(game.lives, 3) "
                          "step(2) hold('right', 6) step() record'plays/walk.input' " +
                          outcome) == "ok");
    CHECK(project.verdict("replay'plays/walk.input' " + outcome) == "ok");
    CHECK(project.headline("record'game.p8'") == "the name of a recording must end in .input");
}

TEST_CASE("a frame count that has wrapped is an error") {
    const Project project;
    CHECK(project.headline("step(40000)").starts_with("the frame count is -25536, not 40000: numbers wrap"));
    CHECK(project.headline("hold('x', 60 * 60 * 20)").starts_with("the frame count is 6464, not 72000"));
    CHECK(
        project.headline("local n = 32767 wait_until(max, n + 1)").starts_with("the frame count is -32768"));
    CHECK(project.headline("hold'jump'").starts_with("unknown button 'jump'"));
}

TEST_CASE("every test has a fresh boot and empty saves, which only reboot keeps") {
    const Project project;
    const std::string body =
        "function() expect({game.best, game.presses, leak}, {0}) leak = 1 press'x' "
        "reboot() expect({game.best, game.presses}, {1}) end)\n";
    CHECK(project.test("test('a', " + body + "test('b', " + body).output.ends_with("2 passed, 0 failed\n"));
}

TEST_CASE("a cart takes options") {
    CHECK(
        Project().verdict(
            "cart('game.p8', {seed = 1, param = 'p'}) expect({game.rnd(), game.stat(6)}, {0x0.14b7, 'p'})") ==
        "ok");
}

TEST_CASE("tests read pixels, memory, printed lines and sounds") {
    CHECK(Project().verdict(R"(
        step() expect({pixel(0, 0), pixel(1, 0), peek(0x6000), @0x6001}, {8, 1, 0x18, 0x11})
        poke(0x5f11, 129) step(2) expect(pixel(1, 0), 129)
        expect(playing(), {}) press'x' expect(playing(), {0}) expect(playing(0)) expect(playing_music(), nil)
        expect(printed(), {'fire 1'}))") == "ok");
}

TEST_CASE("a test can put a ceiling on the CPU") {
    const Project project;
    CHECK(project.verdict("step(4) expect_cpu(0.01)") == "ok");
    CHECK(project.headline("step(4) expect_cpu(0.005)").starts_with("a frame used 0.007"));
    project.write("game.p8", p8_text("function _draw() while true do end end"));
    CHECK(project.headline("step(10) expect_cpu(1)").starts_with("a frame used "));
}

TEST_CASE("a cart's error fails the test, with both places") {
    CHECK(Project().verdict("press'x'\nhold'down' step(2)") ==
          "game.test.lua:3: the cart failed\n"
          "    hold'down' step(2) end)\n"
          "game.p8:11: attempt to perform arithmetic on field 'y' (a nil value)\n"
          "    if (btn(3)) hero.y += 1\n"
          "  game.p8:11: in function '_update'\n"
          "   > fire 1\n");
}

TEST_CASE("neither an endless test nor a stuck cart hangs the run") {
    const Project project;
    CHECK(project.headline("while true do end") == "the test's own code ran too long");
    project.write("game.p8", p8_text("function _update() while true do end end"));
    CHECK(contains(project.verdict("step(2000)"), "game.p8:4: stuck"));
}

TEST_CASE("asking whether a misspelt sound is playing is an error") {
    const Project project;
    project.write("a.cart", "mote cart 1\n== code ==\nsfx'ding'\n== sound ding ==\na4\n");
    CHECK(project.verdict("cart'a.cart' expect(playing'ding')") == "ok");
    CHECK(project.headline("cart'a.cart' expect(playing'dnig', false)") ==
          "no sound is named 'dnig'; did you mean 'ding'?");
}

TEST_CASE_FIXTURE(Project, "record refuses a play that its input would not repeat") {
    CHECK(verdict("expect(game.lives, 3) hold('right', 9) press'x' game.add_up{1} record'a.input'") == "ok");
    for (const std::string change : {"game.hero.x = 50", "poke(0x4300, 1)"}) {
        CHECK(headline(change + " step(4) record'b.input'").starts_with("the recording would not repeat"));
        CHECK(!read("b.input"));
    }
}

TEST_CASE("buttons can be held for a number of updates, at any frame rate") {
    const Project project;
    const std::string log = "seen = seen .. (btn(0) and 'l' or btn(1) and 'r' or '-')";
    for (const std::string& cart : {
             "function _update() " + log + " end",
             "function _update60() " + log + " end",
             "function _init() for i = 1, 400 do for j = 1, 32000 do end end end function _update() " + log +
                 " end",
             "flip() while true do " + log + " flip() end",
         }) {
        CAPTURE(cart);
        project.write("game.p8", p8_text("seen = '' " + cart));
        CHECK(project.verdict(
                  "hold_updates('right', 3) hold_updates'left' step_updates(2) hold_updates('left', 0) "
                  "hold_updates('right', 2) step_updates() expect(game.seen, 'rrrl--rr-')") == "ok");
    }
}

TEST_CASE("holding for updates ends even if the cart restarts, pauses or stops") {
    const Project project;
    project.write("game.p8", p8_text("function _update60() printh'u' if (t() > .04) run()\nend"));
    CHECK(project.verdict("step_updates(10) expect(#printed(), 10)") == "ok");
    project.write("game.p8", p8_text("stop()"));
    CHECK(project.verdict("step_updates(10) expect(frame(), 10)") == "ok");
    project.write("game.p8", p8_text("function _update60() end"));
    CHECK(project.verdict("step(2) hold'pause' step_updates(10) expect(frame(), 13)") == "ok");
    CHECK(project.headline("step_updates(40000)").starts_with("the update count is -25536, not 40000"));
}
