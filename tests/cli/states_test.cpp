#include <doctest/doctest.h>

#include <filesystem>

#include "runtime/session/run/state_files.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

constexpr const char* humming_game = R"(
n = 0 print('\ac1e2g3c4e1g2c3e4g1')
function _update60() n += 1 if (btnp(5)) printh(n .. ' ' .. rnd()) end
function _draw() cls(n) end)";

}  // namespace

TEST_CASE("a run that is cut in two by a state is the same as an unbroken one, with or without the cart") {
    const Workspace here;
    here.write("game.lua", humming_game);
    here.write("keys", "5 x\n6 -\n45 x\n46 -\n");
    const std::string run = " --headless --input keys --frames ";
    const std::string whole =
        here.mote("game.lua --seed 7" + run + "60 --dump-frames all --wav all.wav").output;
    const std::string start = here.mote("game.lua --seed 7" + run + "30 --save-state half.state").output;
    here.write("away/half.state", *here.read("half.state"));

    for (const char* how :
         {"game.lua --load-state half.state --seed 7", "--load-state away/half.state", "away/half.state"}) {
        const Workspace::Result rest =
            here.mote(how + run + "60 --dump-frames rest --wav rest.wav --record play");
        CHECK(rest.errors == "");
        CHECK(start + rest.output == whole);
        CHECK(here.read("rest") == here.read("all")->substr(30 * 16384));
        CHECK(here.read("all.wav")->ends_with(here.read("rest.wav")->substr(44)));
        CHECK(start + here.mote("--headless --input play").output == whole);
    }
}

TEST_CASE("a state may replace the one that it continues, unless the cart fails, and never a cart") {
    const Workspace here;
    here.write("game.lua", "n = 0 function _update60() n += 1 assert(n < 25) end");
    here.mote("game.lua --headless --frames 10 --save-state s.state");
    CHECK(here.mote("s.state --headless --frames 20 --save-state s.state").exit == 0);
    CHECK(here.mote("s.state --headless --frames 30 --save-state s.state").exit == 1);
    CHECK(summary_of_state(*here.read("s.state")).frame == 20);
    CHECK(here.mote("s.state --headless --frames 21 --save-state game.lua").exit == 2);
    CHECK(here.mote("s.state --headless --frames 21 --screenshot s.state").exit == 2);
    CHECK(contains(here.mote("s.state --headless --frames 5").errors, "the state is at frame 20"));
    for (const char* option :
         {"--seed 1", "--cpu 2", "--param x", "--watch", "--resume", "--load-state s.state"})
        CHECK(here.mote(std::string("s.state --headless --frames 21 ") + option).exit == 2);
}

TEST_CASE("only a state replaces a state") {
    const Workspace here;
    here.write("game.lua", "function _update60() end");
    const std::string run = "game.lua --headless --frames 2 ";
    REQUIRE(here.mote(run + "--save-state kept").exit == 0);
    const auto state = here.read("kept");
    for (const char* option : {"--screenshot", "--record", "--report", "--profile"})
        CHECK(contains(here.mote(run + option + " kept").errors, "will not write over a saved state"));
    CHECK(here.read("kept") == state);
    CHECK(here.mote(run + "--save-state kept").exit == 0);
}

TEST_CASE("a state from before the game's first save does not undo the saves made since") {
    const Workspace here;
    here.write("game.p8", p8_text(R"(cartdata'early' flip() flip() flip()
        printh(dget(3) .. ' ' .. dget(5) .. ' ' .. @0x2000)
        if (stat(6) == 'far') dset(5, 9) poke(0x2001, 9)
        dset(3, dget(3) + 1) poke(0x2000, @0x2000 + 1) cstore(0x2000, 0x2000, 2))"));
    const std::string run = "game.p8 --headless --save-dir saves ";
    here.mote(run + "--frames 2 --save-state early.state");
    for (int play = 0; play < 3; ++play) here.mote(run + "--param far");

    CHECK(here.mote(run + "--load-state early.state").output == "0 0 0\n");
    CHECK(here.shell("ls saves/cdata saves/cstore | grep -c conflict").output == "2\n");
    CHECK(contains(here.shell("cat saves/cdata/*conflict*").output, "00030000"));
    CHECK(here.mote(run).output == "1 9 1\n");
    CHECK(contains(here.shell("cat saves/cstore/*.cstore").output, "range 2000 0209"));
}

TEST_CASE("a recording that cannot repeat its play without the cart asks for it") {
    const Workspace here;
    here.write("game/a.p8", p8_text("for i = 1, 9 do flip() end load'b'"));
    here.write("game/b.p8", p8_text("assert(false)"));
    here.mote("game/a.p8 --headless --frames 4 --save-state early.state");
    REQUIRE(here.mote("game/a.p8 --headless --record play.input").exit == 1);
    for (const std::string state : {"", " --load-state early.state"}) {
        const Workspace::Result alone = here.mote("--headless --input play.input" + state);
        CHECK(alone.exit == 2);
        CHECK(contains(alone.errors, "name the"));
        CHECK(here.mote("game/a.p8 --headless --input play.input" + state).exit == 1);
    }
}

TEST_CASE("a state that cannot be loaded gets its cause and exit 2, and nothing is written") {
    const Workspace here;
    here.write("game.lua", "cartdata'x' function _update60() dset(0, t()) end");
    here.write("other.lua", "function _draw() end");
    here.mote("game.lua --headless --frames 10 --save-state good.state");
    here.mote("other.lua --headless --frames 10 --save-state other.state");
    const std::string good = *here.read("good.state");
    std::string damaged = good;
    damaged[good.size() / 2] ^= 1;

    for (const auto& [bytes, cause] : std::map<std::string, std::string>{
             {damaged, "damaged"},
             {good.substr(0, good.size() / 2), "cut off"},
             {replace_all(good, "mote state 1", "mote state 9"), "update Mote"},
             {"#!s9xsnp:0011", "not a state"},
             {*here.read("other.state"), "another cart"}}) {
        here.write("bad.state", bytes);
        const Workspace::Result result = here.mote(
            "game.lua --headless --frames 20 --load-state bad.state --save-state bad.state --gif g.gif "
            "--save-dir saves");
        CHECK(result.exit == 2);
        CHECK(result.errors.starts_with("bad.state: "));
        CHECK(contains(result.errors, cause));
        CHECK(here.read("bad.state") == bytes);
        CHECK(!here.read("g.gif"));
        CHECK(!std::filesystem::exists(here.path("saves")));
    }
}

TEST_CASE("a state that is opened alone can be reset, and can require and load what it carries") {
    const Workspace here;
    here.write("game/lib/words.lua", "return 'hello'");
    here.write("game/menu.cart", "mote cart 1\n== code ==\nprinth('menu') load('level', 'back')");
    here.write("game/level.cart",
               "mote cart 1\n== code ==\nprinth(require('lib.words'))\n"
               "function _update60() if (btnp(0)) extcmd('reset')\nif (btnp(1)) load('menu') end");
    here.mote("game/menu.cart --headless --frames 20 --save-state away.state");
    std::filesystem::remove_all(here.path("game"));
    here.write("keys", "25 left\n26 -\n40 right\n41 -\n");
    const Workspace::Result result = here.mote("away.state --headless --frames 60 --input keys");
    CHECK(result.errors == "");
    CHECK(result.output == "hello\nmenu\nhello\n");
}

TEST_CASE("after a state, a cart reads the new run's standard input, and a recording holds it") {
    const Workspace here;
    here.write("game.lua", "function _update60() serial(0x804, 0, 1) printh(chr(@0)) end");
    here.shell("printf ab | \"$MOTE\" game.lua --headless --frames 2 --save-state s.state");
    CHECK(here.shell("printf cd | \"$MOTE\" s.state --headless --frames 4 --record play").output == "c\nd\n");
    CHECK(here.mote("--headless --input play").output == "c\nd\n");
}

TEST_CASE("--resume goes on from the last run, and keeps a state that it cannot use") {
    const Workspace here;
    here.write("game.lua", "n = 0 function _update60() n += 1 printh(n) end");
    const std::string run = "game.lua --headless --resume --save-dir saves --frames ";
    CHECK(here.mote(run + "2").output == "1\n2\n");
    CHECK(here.mote(run + "3").output == "3\n");

    here.write("game.lua", "n = 10 function _update60() n += 1 printh(n) end");
    const Workspace::Result changed = here.mote(run + "1");
    CHECK(changed.exit == 0);
    CHECK(changed.output == "11\n");
    CHECK(contains(changed.errors, "the cart has changed"));
    CHECK(here.mote(run + "2").output == "12\n");
    CHECK(here.mote("saves/states/*/kept-*.state --headless --frames 4").output == "4\n");
    CHECK(here.mote("game.lua --headless --resume").exit == 2);
}

TEST_CASE("the names in a state put no control codes on the terminal") {
    const Workspace here;
    here.write("\033[2Jgame.lua", "function _update60() assert(t() < 0.1) end");
    here.write("other.lua", "function _draw() end");
    here.mote("*game.lua --headless --frames 1 --save-state s.state");
    for (const char* cart : {"", "other.lua"}) {
        const std::string errors = here.mote(std::string(cart) + " --load-state s.state --headless").errors;
        CHECK(contains(errors, "game.lua"));
        CHECK(!contains(errors, "\033"));
    }
}

TEST_CASE("the frozen recording that starts from a state replays alone, however an editor has saved it") {
    const Workspace here;
    const std::string frozen = MOTE_SOURCE_DIR "/tests/frozen/state1/busy.input";
    const std::string text = read_file(frozen), printed = read_file(frozen + ".out");
    for (const std::string& bytes :
         {text, to_encoding(replace_all(text, "\n", " \r\n"), Encoding::utf16_little)}) {
        here.write("play", bytes);
        CHECK(here.mote("--headless --input play").output == printed);
    }
    here.write("play", text.substr(0, text.find("\n|", text.size() / 2)));
    CHECK(here.mote("--headless --input play").errors == "play: the state is cut off\n");
}
