#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("--trap-overflow fails a test, and gives the monkey a find that its command repeats") {
    const Workspace folder;
    folder.write("game.p8", p8_text("x = 180 function _update() if (btn(1)) x += 1\nd = x * x end"));
    folder.write("a.test.lua",
                 "cart 'game.p8' test('walk', function() local n = 200 n *= n hold('right', 9) end)");
    const std::string message = "game.p8:5: overflow: 182 * 182";
    CHECK(folder.mote("test").exit == 0);
    CHECK(contains(folder.mote("test --trap-overflow").output, message));

    CHECK(folder.mote("monkey game.p8 --frames 3000").exit == 0);
    const auto again = folder.shell(
        "eval \"$(\"$MOTE\" monkey game.p8 --frames 3000 --trap-overflow 2>/dev/null | tail -n 1)\"");
    CHECK(again.exit == 1);
    CHECK(contains(again.errors, message));
}
