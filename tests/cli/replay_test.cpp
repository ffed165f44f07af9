#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("a recording replays alone, and flags override it") {
    const Workspace here;
    here.write("game.p8",
               p8_text("cartdata'x' dset(0, dget(0) + 1) serial(0x804, 0x4300, 2)\n"
                       "function _update60() if btnp() > 0 then\n"
                       "printh(dget(0)..' '..chr(peek(0x4300, 2))..' <'..stat(6)..'> '..tostr(rnd(), 1))\n"
                       "end end"));
    here.write("keys", "5 x\n6 -\n");
    here.mote("game.p8 --headless --frames 1 --save-dir saves");
    const std::string played = here.shell(
                                       "printf abcdef | \"$MOTE\" game.p8 --headless --frames 9 --input keys "
                                       "--seed 1 --param hi --cpu 2 "
                                       "--save-dir saves --record play --dump-frames played")
                                   .output;
    CHECK(played == "2 ab <hi> 0x0000.14b7\n");
    CHECK(contains(*here.read("play"), "\ncpu 2\n"));
    CHECK(here.read("play")->ends_with("stdin\n| ab\n\n5 x\n6 -\n"));

    const Workspace::Result replay =
        here.mote("game.p8 --headless --input play --dump-frames replayed --record again");
    CHECK(replay.exit == 0);
    CHECK(replay.output == played);
    CHECK(replay.errors == "");
    CHECK(here.read("replayed") == here.read("played"));
    CHECK(here.read("again") == here.read("play"));
    CHECK(here.mote("game.p8 --headless --input play --seed 0 --param ''").output == "2 ab <> 0x0000.8474\n");
    CHECK(here.mote("game.p8 --headless --input play --frames 5").output == "");
}

TEST_CASE("a replay neither reads nor replaces the saves in the save folder") {
    const Workspace here;
    here.write("game.p8",
               p8_text("cartdata'x' dset(0, dget(0) + 1) poke(0, @0 + 1) cstore() printh(dget(0) .. @0)"));
    const std::string run = "game.p8 --headless --save-dir saves ";
    CHECK(here.mote(run).output == "11\n");
    CHECK(here.mote(run + "--record play").output == "22\n");
    CHECK(here.mote(run).output == "33\n");
    CHECK(here.mote(run + "--input play").output == "22\n");
    CHECK(here.mote(run).output == "44\n");
}

TEST_CASE("a changed cart gets a warning, and a newer input file a refusal") {
    const Workspace here;
    here.write("game.p8", p8_text("printh'old'"));
    here.mote("game.p8 --headless --record play");
    here.write("game.p8", p8_text("printh'new'"));
    const Workspace::Result changed = here.mote("game.p8 --headless --input play");
    CHECK(changed.exit == 0);
    CHECK(changed.output == "new\n");
    CHECK(changed.errors == "game.p8: warning: the cart has changed since the input was recorded\n");

    here.write("play", "mote input 2\n");
    const Workspace::Result newer = here.mote("game.p8 --headless --input play");
    CHECK(newer.exit == 2);
    CHECK(newer.errors.starts_with("play:1: this is an input file of version 2"));
}

TEST_CASE("a replay follows the play through a failure and a reset, and still fails") {
    const Workspace here;
    here.write("game.p8", p8_text("printh'start' function _update60() assert(not btn(0), 'left') end"));
    here.write("play", "mote input 1\nframes 30\n3 left\n4 -\n10 pause\n11 -\n15 down\n16 -\n20 x\n21 -\n");
    const Workspace::Result run = here.mote("game.p8 --headless --input play --dump-frames frames");
    CHECK(run.output == "start\nstart\n");
    CHECK(run.exit == 1);
    CHECK(here.read("frames")->size() == 30 * 16384);
}

TEST_CASE("a recording notices a changed module or loaded cart, and names it") {
    const Workspace here;
    here.write("game/main.lua", "require'lib.a' reload(0, 0, 1, 'art')");
    here.write("game/lib/a.lua", "x = 1");
    here.write("game/art.p8", p8_text("--"));
    here.mote("game/main.lua --headless --record play.input");
    const std::string replay = "game/main.lua --headless --input play.input";
    CHECK(contains(here.read("play.input").value(), "\nmodule lib/a.lua "));
    CHECK(here.mote(replay).errors == "");
    here.write("game/lib/a.lua", "x = 2");
    here.write("game/art.p8", p8_text("\n__gfx__\n1"));
    CHECK(here.mote(replay).errors ==
          "game/lib/a.lua: warning: the module has changed since the input was recorded\n"
          "game/art.p8: warning: the cart has changed since the input was recorded\n");
}

TEST_CASE("a recording that is larger than any cart may be can be replayed") {
    const Workspace here;
    here.write("sum.lua", "n = 0 while serial(0x804, 0, 0x4000) > 0 do n += 1 end printh(n)");
    const std::string run = "\"$MOTE\" sum.lua --headless --cpu 1000 ";
    CHECK(here.shell("head -c 6553600 /dev/zero | " + run + "--record play.input").output == "400\n");
    CHECK(here.shell("test $(wc -c <play.input) -gt 16777216 && " + run + "--input play.input").output ==
          "400\n");
}

TEST_CASE("with no cart, the game that is chosen is recorded, and never the library") {
    const Workspace here;
    const Workspace::Result unplayed = here.mote("--headless --frames 5 --record play.input");
    CHECK(unplayed.exit == 2);
    CHECK(!here.read("play.input"));

    here.write("choose.input", "2 o\n3 -\n");
    here.write("a.p8", p8_text("printh'played' extcmd'shutdown'"));
    CHECK(here.mote("--headless --frames 30 --input choose.input --record play.input").exit == 0);
    const Workspace::Result replay = here.mote("a.p8 --headless --input play.input");
    CHECK(replay.errors == "");
    CHECK(replay.output == "played\n");
}
