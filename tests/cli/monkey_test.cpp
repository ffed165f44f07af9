#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

namespace mote {
namespace {

std::string last_line(const std::string& text) {
    return std::string(split_at(trim(text.substr(0, text.size() - 1)), '\n').back());
}

TEST_CASE("monkey prints a failure, and a command that gives it again") {
    const Workspace work;
    work.write("bob's games/a b.p8", p8_text(R"lua(luck = rnd(100)
        function _update()
          printh("chatter")
          assert(not btn(5) or time() < 1, luck .. stat(6) .. stat(1))
        end)lua"));
    const auto found = work.mote(
        R"(monkey "bob's games/a b.p8" --frames 9000 --seed -7 --cpu 3 --param="-it's \$5" --root .)"
        " --out 'the input'");
    CHECK(found.exit == 1);
    CHECK(found.errors.starts_with("bob's games/a b.p8:7: "));
    CHECK(contains(found.errors, "-it's $5"));
    CHECK_FALSE(contains(found.output, "chatter"));

    const auto replay = work.shell(last_line(found.output));
    CHECK(replay.exit == 1);
    CHECK(replay.errors == found.errors);
}

TEST_CASE("monkey reports a stuck frame, whose replay is stuck too") {
    const Workspace work;
    work.write("game.p8", p8_text("function _update() while (btn(2)) cls()\nend"));
    const auto found = work.mote("monkey game.p8 --frames 9000");
    CHECK(found.exit == 1);
    CHECK(found.errors.starts_with("game.p8:4: stuck"));
    CHECK(contains(work.read("game.monkey.input").value_or(""), "\n0 up\n"));

    const auto replay = work.shell(last_line(found.output));
    CHECK(replay.exit == 3);
    CHECK(replay.errors == found.errors);
}

// The monkey's longest play is 20 minutes, so it cannot get this far by itself.
struct LateGame : Workspace {
    LateGame() {
        write("game.p8", p8_text("function _update60()\n if (t() > 1300 and btn(5)) boom()\nend"));
        REQUIRE(mote("run game.p8 --headless --frames 80000 --seed 5 --save-state late.state").exit == 0);
    }
};

TEST_CASE_FIXTURE(LateGame, "monkey searches on from a state, and its find replays alone") {
    for (const std::string start :
         {"game.p8 --load-state late.state", "--load-state late.state", "late.state"}) {
        const auto found = mote("monkey " + start + " --frames 9000 --seed 2 --out found.input");
        CHECK(found.exit == 1);
        CHECK(found.errors.starts_with("game.p8:5: attempt to call global 'boom'"));
        CHECK(contains(found.output, "frames to 1. "));
        CHECK(shell(last_line(found.output)).errors == found.errors);

        const Workspace elsewhere;
        elsewhere.write("found.input", read("found.input").value());
        CHECK(elsewhere.mote("run --headless --input found.input").errors == found.errors);
    }
}

TEST_CASE_FIXTURE(LateGame, "monkey refuses a state that it cannot search from") {
    const auto refusal = [&](const std::string& arguments) {
        const auto result = mote("monkey --frames 9 " + arguments);
        CHECK(result.exit == 2);
        return result.errors;
    };
    CHECK(refusal("late.state --cpu 2") ==
          "mote: --cpu and --param cannot go with a state, which has its own\n");
    CHECK(refusal("late.state --out late.state").starts_with("late.state: "));
    write("game.p8", p8_text("stop()"));
    CHECK(refusal("game.p8 --load-state late.state") ==
          "late.state: the cart has changed since this state was saved\n");
    mote("run game.p8 --headless --save-state over.state");
    CHECK(refusal("over.state").starts_with("over.state: the cart had already stopped"));
}

TEST_CASE("monkey counts the lines that it reaches from a state") {
    const Workspace work;
    work.write("game.p8", p8_text("function _init()\n x = 0\nend\nfunction _update()\n x += 1\nend"));
    work.mote("run game.p8 --headless --frames 600 --save-state a.state");
    CHECK(work.mote("monkey a.state --frames 60").output ==
          "No failure in 60 frames. The longest play lasted 1.0 seconds.\ngame.p8: reached 1 of 4 lines "
          "(25%)\n");
}

TEST_CASE("monkey tells what it covered of a sound cart, and leaves no file") {
    const Workspace work;
    work.write("game.p8", p8_text(R"(cartdata("game")
        function _update()
          dset(0, btn()) printh("line", "log") printh("chatter")
          if time() < 0 then
            cls()
          end
        end)"));
    const auto result = work.shell("HOME=$PWD XDG_DATA_HOME=$PWD \"$MOTE\" monkey game.p8 --frames 2000");
    CHECK(result.exit == 0);
    CHECK(result.output.starts_with("No failure in 2000 frames."));
    CHECK(last_line(result.output) == "game.p8: reached 4 of 5 lines (80%)");
    CHECK(result.errors.empty());
    CHECK(work.shell("ls -A | LC_ALL=C sort").output == ".errors\n.output\ngame.p8\n");
}

TEST_CASE("monkey exits as run does for a cart that does not load") {
    const Workspace work;
    work.write("syntax.p8", p8_text("x = = 1"));
    work.write("include.p8", p8_text("#include missing.lua"));
    for (const std::string cart : {"syntax.p8", "include.p8", "missing.p8"}) {
        const auto run = work.mote("run --headless " + cart);
        const auto monkey = work.mote("monkey --frames 100 " + cart);
        CHECK(monkey.exit == run.exit);
        CHECK(monkey.errors == run.errors);
        CHECK(monkey.output.empty());
    }
    CHECK_FALSE(work.read("syntax.monkey.input"));
}

TEST_CASE("monkey refuses an output that it cannot or must not write, and limits that make no sense") {
    const Workspace work;
    work.write("game.p8", p8_text("assert(false)"));
    for (const std::string option :
         {"--out no/such/folder", "--out ./game.p8", "--frames 0", "--seconds -1", "--seconds nan"})
        CHECK(work.mote("monkey game.p8 " + option).exit == 2);
    CHECK(work.read("game.p8") == p8_text("assert(false)"));
}

}  // namespace
}  // namespace mote
