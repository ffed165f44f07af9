#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("pasted text runs as it looks in modules, test files and input files") {
    const Workspace here;
    here.write("game.lua",
               "require'more' function _update60() if btnp(❎\ufe0f) then li\u200bves -= 1 end end");
    here.write("more.lua", "\u3000lives\ufeff=3");
    here.write("play.input", "\u200bmote\u00a0input 1\nframes\u30006\n2\u00a0x\u200b\n3 -\n");
    here.write("game.test.lua",
               "cart 'game.lua'\ntest('a', function()\n\u3000replay 'play.input'\n"
               "expect(game.lives\u200b,\u00a02)\nend)\n");
    const Workspace::Result run = here.mote("test");
    CAPTURE(run.output + run.errors);
    CHECK(run.exit == 0);
    CHECK(contains(run.output, "1 passed"));
}

TEST_CASE("mote check points at pasted text in a PICO-8 cart and its includes") {
    const Workspace here;
    here.write("game.p8", p8_text("a\u200b=1 ?'\u200b'\n#include b.lua\n\u3000c=1"));
    here.write("b.lua", "\n➡=1");
    const Workspace::Result run = here.mote("check game.p8");
    CHECK(run.exit == 1);
    CHECK(contains(run.output, "game.p8:4:2: error: there is an invisible character here, U+200B"));
    CHECK(contains(run.output, "b.lua:2:1: error: ➡ lacks the U+FE0F"));
    CHECK(contains(run.output, "game.p8:6:1: error: this space is U+3000"));
    CHECK(contains(run.output, "3 errors"));
}

TEST_CASE("mote check counts columns in a Mote cart as they were typed") {
    const Workspace here;
    here.write("game.lua", "\u200b\u200b\u200bprint(➡,\u200bscroe)");
    CHECK(contains(here.mote("check game.lua").output, "game.lua:1:13: warning: 'scroe'"));
}

TEST_CASE("the editor changes a cart with pasted text in its assets, and leaves the code as it is") {
    const Workspace here;
    here.write("game.cart", "\u200bmote cart 1\n== code ==\nx\u200b=1\n== sprite\u00a0dot ==\n\u30001\n");
    here.write("draw.input", "5 mouse=48,60,1\n6 -\n8 type=%13\n");
    CHECK(here.mote("edit game.cart --headless --input draw.input").exit == 0);
    CHECK(here.read("game.cart") == "mote cart 1\n== code ==\nx\u200b=1\n== sprite dot ==\n 7\n");
}
