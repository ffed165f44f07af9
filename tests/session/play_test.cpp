#include "runtime/hosts/play/play.hpp"

#include <doctest/doctest.h>

#include <filesystem>

#include "api/api.hpp"
#include "runtime/session/run/state_files.hpp"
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

TEST_CASE("Ctrl+7 writes the screen into the cart as its label, and the play goes on") {
    struct Host final : Workspace, PlayHost {
        Input take_input() override { return {}; }
        void skip_input() override {}
        void sound(std::span<const int16_t> /*samples*/) override {}
    };
    // A cart that has ended would be started again by any reload.
    const std::string text = p8_text("cls(1) pal(1, 140, 1) flip()");
    for (const Watch watch : {Watch::off, Watch::restart, Watch::hot}) {
        Host here;
        const std::string path = here.write("game.p8", text);
        Session session(builtins(), {.cart = path, .watch = watch, .files = {.home = here.path("data")}});
        SettingsFile settings;
        Play play(session, here, settings);
        for (int frame = 0; frame < 5; ++frame) play.tick();

        std::filesystem::permissions(path, std::filesystem::perms::owner_read);
        play.handle({.symbol = '7', .command = true});
        CHECK(here.read("game.p8") == text);
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
        play.handle({.symbol = '7', .command = true});
        CHECK(here.read("game.p8")->starts_with(text + "__label__\nssss"));
        CHECK(here.shell("cat data/backups/*").output == text);
        for (int frame = 0; frame < 5; ++frame) CHECK(!session.follow_files());

        session.open_alone(here.write("a.state", pack_state(session.save_state())));
        CHECK_THROWS_WITH(session.save_label(), doctest::Contains("came from a state"));
    }
}
