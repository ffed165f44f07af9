#include <doctest/doctest.h>

#include "api/api.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/run/session.hpp"
#include "tests/support/zips.hpp"

using namespace mote;

TEST_CASE_FIXTURE(Workspace, "a watched zip is played afresh when it is replaced") {
    const std::string zip =
        python_zip(*this, "game.zip", "put('a.lua', 'require\"b\"'); put('b.lua', 'cls(3)')");
    Session session(builtins(), RunOptions{.cart = cart_meant_by(zip), .watch = Watch::restart});
    session.step({});
    CHECK(session.picture()[0] == 3);

    python_zip(*this, "game.zip", "put('a.lua', 'require\"b\"'); put('b.lua', 'cls(12) x = 1')");
    session.follow_files();
    CHECK(session.follow_files() == "reloaded");
    session.step({});
    CHECK(session.picture()[0] == 12);
}
