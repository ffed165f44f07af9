#include "runtime/hosts/play/play.hpp"

#include <doctest/doctest.h>

#include "api/api.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct WatchedPlay final : Workspace, PlayHost {
    Session session{builtins(), {.cart = write("game.lua", "function _draw() end"), .watch = Watch::restart}};
    SettingsFile settings;
    Play play{session, *this, settings};

    Input take_input() override { return {}; }
    void skip_input() override {}
    void sound(std::span<const int16_t> /*samples*/) override {}

    bool has_notice_after_saving(const std::string& code) {
        write("game.lua", code);
        for (int frame = 0; frame < 5; ++frame) play.tick();
        return play.picture() != session.picture();
    }
};

}  // namespace

TEST_CASE("a reload is announced, but not under the screen of a mistake that it brought") {
    WatchedPlay game;
    CHECK(game.has_notice_after_saving("function _draw() cls(3) end"));
    CHECK(!game.has_notice_after_saving("function _draw("));
    CHECK(game.session.console().failure());
    CHECK(game.has_notice_after_saving("function _draw() cls(12) end"));
    game.has_notice_after_saving("missing()");
    game.play.handle({.symbol = 'd', .command = true});  // Closes the prompt.
    CHECK(game.play.picture() == game.session.picture());
}

TEST_CASE("a missing cart is named over the picture, for as long as that is blank") {
    for (const bool is_blank : {true, false}) {
        WatchedPlay game;
        game.has_notice_after_saving(is_blank ? "load'gone' function _draw() end"
                                              : "load'gone' function _draw() pset(0, 0, 7) end");
        for (int frame = 0; frame < 100; ++frame) game.play.tick();
        CHECK(game.play.picture() != game.session.picture());
        for (int frame = 0; frame < 800; ++frame) game.play.tick();
        CHECK((game.play.picture() != game.session.picture()) == is_blank);
    }
}
