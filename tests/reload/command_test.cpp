#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("a headless run takes a saved change, and its state goes on in another process") {
    const Workspace folder;
    const auto text = [](const std::string& rest) {
        return p8_text("printh('start') n = 0 function _update60() n += 1 " + rest + " end");
    };
    folder.write("game.p8", text("if (n == 2) printh('ready')\n"));
    folder.write("new.p8", text("printh(n > 2 and 'kept' or 'lost')"));
    const auto run = folder.shell(R"(
        "$MOTE" game.p8 --headless --hot --frames 7200 --save-state a.state >log &
        until grep -q ready log || ! kill -0 $!; do sleep 0.05; done
        mv new.p8 game.p8
        until grep -q 'kept\|lost' log || ! kill -0 $!; do sleep 0.05; done
        kill $!; wait; uniq log
        "$MOTE" game.p8 --headless --load-state a.state --frames 7201 | sed -n 1p)");
    CHECK(run.output == "start\nready\nkept\nkept\n");
    CHECK(contains(run.errors, "mote: reloaded\n"));
}
