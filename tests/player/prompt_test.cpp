#include "tests/player/home.hpp"

using namespace mote;
using namespace mote::test;

namespace {

struct Developer : Workspace {
    Developer() {
        write("game.p8", p8_text(R"(local speed = 1
hero = {hp = 3, height = 8}
function _update60()
  poke2(0x4310, %0x4310 + speed)
  local pressed = btn(4)
  assert(not pressed)
end)"));
    }
};

void enter(Sitting& now, std::string_view text) {
    now.keys.type(text, false);
    now.wait(1);
}

}  // namespace

TEST_CASE_FIXTURE(Developer, "the prompt stops the game, completes names, and remembers its lines") {
    Sitting now(*this, "game.p8");
    now.play.handle({.symbol = 'd', .command = true});
    const int updates = now.updates();
    enter(now, "her\t.he\t");
    CHECK(now.play.prompt().line() == "hero.height");
    enter(now, "\rspe\t\r");
    now.type("up up left backspace");
    CHECK(now.play.prompt().line() == "hero.heigt");
    CHECK(now.updates() == updates);
    CHECK(!now.session.driver().start_state());
    now.type("escape");
    CHECK(now.updates() > updates);
    CHECK(!now.session.console().state().menu.is_open);
}

TEST_CASE_FIXTURE(Developer, "a statement at the prompt changes the game, and the recording starts there") {
    int updates = 0;
    {
        Sitting now(*this, "game.p8", {.record = path("play.input")});
        now.wait(50);
        now.play.handle({.symbol = 'd', .command = true});
        enter(now, "function faster() speed *= 3 end\rfaster()\r\r");
        updates = now.updates();
        now.wait(10);
        CHECK(now.updates() == updates + 30);
        now.hold_key("f1");
        now.wait(50);
        now.hold_key("f1", false);
        CHECK(now.updates() == updates + 9);
        updates = now.updates();
    }
    CHECK(mote("game.p8 --headless --input play.input --eval '%0x4310' --eval 'faster() or speed'").output ==
          std::to_string(updates) + "\n9\n");
}

TEST_CASE_FIXTURE(Developer, "an error opens the prompt, and its screen does not use up the history") {
    Sitting now(*this, "game.p8");
    now.wait(100);
    now.tap("a");
    REQUIRE(now.play.prompt().is_open());
    const int updates = now.updates();
    enter(now, "pres\t");
    CHECK(now.play.prompt().line() == "pressed");
    now.type("escape");
    now.wait(2 * History::span);
    now.hold_key("f1");
    now.hold_key("f1", false);
    CHECK(now.session.console().status() == Status::running);
    CHECK(now.updates() > updates - 10);
}

TEST_CASE_FIXTURE(Developer, "from an error's prompt, a pad reaches the pause menu and resets the cart") {
    Sitting now(*this, "game.p8");
    now.tap("a start down a");
    CHECK(now.session.console().state().game.launches == 2);
    CHECK(now.session.console().status() == Status::running);
}
