#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

const std::string game = p8_text(R"(hero = {}
function hero:think() local n = 0 for i = 1, 100 do n += 1 end end
local paint = function() cls() end
function _update60() hero:think() printh(stat(1)) end
function _draw() paint() paint() end)");

}  // namespace

TEST_CASE("a profile books each cycle to its chain of calls, and does not change the run") {
    const Workspace here;
    here.write("game.p8", game);
    const Workspace::Result run = here.mote("game.p8 --headless --frames 10 --profile out.folded");
    CHECK(run.output == here.mote("game.p8 --headless --frames 10").output);

    // Four loads, the loop's start, 101 tests, 100 additions and the return.
    const std::string folded = here.read("out.folded").value();
    CHECK(contains(folded, "\n_update60 (game.p8:7);hero:think (game.p8:5) 3100\n"));
    CHECK(contains(folded, "_draw (game.p8:8);paint (game.p8:6);cls 40960\n"));
    CHECK(contains(run.errors, "       40960      4096"));
    CHECK(contains(run.errors, "%  hero:think (game.p8:5)\n"));
}

TEST_CASE("--profile names its file after the cart, and never writes over one") {
    const Workspace here;
    here.write("game.p8", game);
    CHECK(here.mote("--headless --frames 1 --profile game.p8").exit == 0);
    CHECK(here.read("game.folded"));
    CHECK(here.mote("game.p8 --headless --frames 1 --profile game.p8").exit == 2);
    CHECK(here.read("game.p8") == game);
}
