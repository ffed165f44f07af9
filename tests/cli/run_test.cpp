#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("headless, standard output holds only what the cart writes") {
    const Workspace here;
    here.write("game.p8", p8_text("function _update60() printh(t()*60\\1 ..' '..stat(6)) end"));
    const Workspace::Result run = here.mote("run game.p8 --headless --frames 2 --param hi");
    CHECK(run.exit == 0);
    CHECK(run.output == "2 hi\n3 hi\n");
    CHECK(run.errors == "");
    CHECK(here.mote("game.p8 --headless --frames 2 --param hi").output == run.output);
}

TEST_CASE("the seed is 0 unless it is given") {
    const Workspace here;
    here.write("game.p8", p8_text("printh(tostr(rnd(), 1))"));
    CHECK(here.mote("game.p8 --headless").output == "0x0000.8474\n");
    CHECK(here.mote("game.p8 --headless --seed 1").output == "0x0000.14b7\n");
}

TEST_CASE("an error names the user's own file and line, with a traceback, and exits 1") {
    const Workspace here;
    here.write("lib/enemy.lua", "-- enemies\nfunction move(e)\n  e.x += 1\nend\n");
    here.write("game.p8", p8_text("#include lib/enemy.lua\nfunction _update()\n  move()\nend"));
    const Workspace::Result run = here.mote("game.p8 --headless --screenshot last.png");
    CHECK(run.exit == 1);
    CHECK(run.errors ==
          "lib/enemy.lua:3: attempt to index local 'e' (a nil value)\n"
          "    e.x += 1\n"
          "  lib/enemy.lua:3: in function 'move'\n"
          "      e = nil\n"
          "  game.p8:6: in function '_update'\n");
    CHECK(here.read("last.png")->starts_with("\x89PNG"));
}

TEST_CASE("a syntax error or a missing include exits 1") {
    const Workspace here;
    here.write("open.p8", p8_text("x = 1\nif x then\nx = 2"));
    const Workspace::Result open = here.mote("open.p8 --headless");
    CHECK(open.exit == 1);
    CHECK(open.errors.starts_with("open.p8:6: 'end' expected (to close 'if' at line 5) near <eof>\n"));

    here.write("lonely.p8", p8_text("#include gone.lua"));
    const Workspace::Result lonely = here.mote("lonely.p8 --headless");
    CHECK(lonely.exit == 1);
    CHECK(lonely.errors.starts_with("lonely.p8:4:"));
}

TEST_CASE("wrong usage, and a file that cannot be read or written, get one line and exit 2") {
    const Workspace here;
    here.write("game.p8", p8_text("printh'ran'"));
    here.write("note.txt", "buy milk\n");
    here.write("bad.input", "0 right\n5 jump\n");
    for (const char* arguments : {"gone.p8", "note.txt", ".", "game.p8 --frames many", "game.p8 --frames -1",
                                  "game.p8 --nonsense", "game.p8 --input gone", "game.p8 --input bad.input",
                                  "game.p8 --wav no/such/folder.wav", "game.p8 --root nowhere"}) {
        CAPTURE(arguments);
        const Workspace::Result run = here.mote(std::string("run --headless ") + arguments);
        CHECK(run.exit == 2);
        CHECK(run.output == "");
        CHECK(std::ranges::count(run.errors, '\n') == 1);
    }
}

TEST_CASE("a callback that never returns exits 3, and says where it is") {
    const Workspace here;
    here.write("game.p8", p8_text("function _draw()\n  while true do end\nend"));
    const Workspace::Result run = here.mote("game.p8 --headless --frames 5000");
    CHECK(run.exit == 3);
    CHECK(run.errors.starts_with("game.p8:5: stuck"));
    CHECK(here.mote("game.p8 --headless --frames 100").exit == 0);
}

TEST_CASE("with no frame limit, a cart that never ends exits 3") {
    const Workspace here;
    here.write("game.p8", p8_text("function _update() end"));
    CHECK(here.mote("game.p8 --headless").exit == 3);
}

TEST_CASE("captures hold every frame, the one in which the cart ends too") {
    const Workspace here;
    here.write("game.p8", p8_text("poke(0x6000, 0x21) flip() pal(1, 130, 1)"));
    REQUIRE(here.mote("game.p8 --headless --dump-frames frames --wav sound.wav").exit == 0);
    const std::string frames = *here.read("frames");
    REQUIRE(frames.size() == 3 * 16384);
    CHECK(frames.substr(0, 2) == "\x01\x02");
    CHECK(frames.substr(2 * 16384, 2) == "\x12\x02");
    CHECK(here.read("sound.wav")->size() == 44 + 2 * (3 * 22050 / 60));
}

TEST_CASE("saves last between runs only in a save folder") {
    const Workspace here;
    here.write("game.p8",
               p8_text("cartdata'count' dset(0, dget(0) + 1) printh(dget(0)) printh('hi', '../log')"));
    CHECK(here.mote("game.p8 --headless --save-dir saves").output == "1\n");
    CHECK(here.mote("game.p8 --headless --save-dir saves").output == "2\n");
    CHECK(here.mote("game.p8 --headless").output == "1\n");
    CHECK(here.read("saves/cdata/count.p8d.txt")->starts_with("0002000000000000"));
    CHECK(here.read("saves/carts/game/_.._log.p8l") == "hi\nhi\n");
}

TEST_CASE("cstore never changes the cart's file, and does not mask a later edit") {
    const Workspace here;
    const std::string code = "printh(@0) poke(0, 9) cstore()\n__gfx__\n";
    here.write("game.p8", p8_text(code + "1"));
    CHECK(here.mote("game.p8 --headless --save-dir saves").output == "1\n");
    CHECK(here.mote("game.p8 --headless --save-dir saves").output == "9\n");
    CHECK(here.read("game.p8") == p8_text(code + "1"));
    here.write("game.p8", p8_text(code + "2"));
    CHECK(here.mote("game.p8 --headless --save-dir saves").output == "2\n");
}

TEST_CASE("a save folder that cannot be written is reported, and the game goes on") {
    const Workspace here;
    here.write("saves", "a file in the way");
    here.write("game.p8", p8_text("cartdata'x' for i = 1, 60 do dset(0, i) flip() end printh'done'"));
    const Workspace::Result run = here.mote("game.p8 --headless --save-dir saves");
    CHECK(run.exit == 0);
    CHECK(run.output == "done\n");
    CHECK(std::ranges::count(run.errors, '\n') == 1);
}

TEST_CASE("a signal ends the run with its saves written") {
    const Workspace here;
    here.write("game.p8", p8_text("cartdata'x' dset(0, 7) printh'ready' ::again:: goto again"));
    const Workspace::Result run = here.shell(
        "mkfifo pipe; \"$MOTE\" game.p8 --headless --frames 2000000000 --save-dir saves >pipe & "
        "read line <pipe; kill -TERM $!; wait $!");
    CHECK(run.exit == 143);
    CHECK(here.read("saves/cdata/x.p8d.txt")->starts_with("00070000"));
}

TEST_CASE("serial reads standard input and writes standard output") {
    const Workspace here;
    here.write("echo.p8", p8_text("n = serial(0x804, 0x4300, 100) printh(n) serial(0x805, 0x4300, n)"));
    CHECK(here.shell("printf abc | \"$MOTE\" echo.p8 --headless").output == "3\nabc");
}
