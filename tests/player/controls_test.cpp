#include "tests/player/home.hpp"

using namespace mote;
using namespace mote::test;

namespace {

struct TwoGames : Workspace {
    TwoGames() {
        write("game.p8", watching_game);
        write("other.p8", watching_game);
    }
};

int buttons_for_key(Sitting& now, std::string_view key) {
    now.hold_key(key);
    const int buttons = now.buttons();
    now.hold_key(key, false);
    return buttons;
}

int buttons_for_pad(Sitting& now, std::string_view button) {
    now.hold(button);
    const int buttons = now.buttons();
    now.hold(button, false);
    return buttons;
}

void open_controls(Sitting& now) {
    now.type("f12");
    now.choose("controls");
}

}  // namespace

TEST_CASE_FIXTURE(TwoGames, "a key and a pad's button are remapped by pressing them, and stay so") {
    {
        Sitting now(*this, "game.p8");
        open_controls(now);
        now.choose("o button");
        now.type("space");
        now.choose("left");
        now.type("a");
        now.choose("x button");
        now.tap("r2");
        CHECK(now.menu().selected_entry().values == std::vector<std::string>{"x v m", "r2"});
    }
    Sitting later(*this, "other.p8");
    CHECK(buttons_for_key(later, "space") == bit(Button::o));
    CHECK(buttons_for_key(later, "z") == 0);
    CHECK(buttons_for_key(later, "a") == bit(Button::left));  // And no longer the second player's X.
    CHECK(buttons_for_pad(later, "r2") == bit(Button::x));
    CHECK(buttons_for_pad(later, "b") == 0);
}

TEST_CASE_FIXTURE(TwoGames, "the press that is remapped does nothing else, and no button can be lost") {
    Sitting now(*this, "game.p8");
    open_controls(now);
    now.choose("up");
    now.type("f7 down");
    CHECK(now.menu().selected_entry().label == "up");
    now.choose("pause");
    now.tap("r1");
    now.choose("o button");
    now.type("enter");
    now.choose("x button");
    now.type("escape");
    now.choose("left");
    now.wait(6 * frames_per_second);
    CHECK(now.menu().page().title == "controls of all games");
    now.choose("o button");
    now.tap("down");
    now.tap("down");  // In a menu, it still moves.
    CHECK(now.menu().selected_entry().label == "x button");

    now.type("f12");
    CHECK(buttons_for_key(now, "down") == bit(Button::up));
    CHECK(buttons_for_key(now, "up") == bit(Button::down));
    CHECK(buttons_for_key(now, "enter") == bit(Button::o));
    CHECK(buttons_for_key(now, "x") == bit(Button::x));
    CHECK(now.settings.now().controls.of(PadAction::quick_save).empty());
}

TEST_CASE_FIXTURE(TwoGames, "a game can have controls of its own, with O and X swapped") {
    {
        Sitting now(*this, "game.p8");
        open_controls(now);
        now.choose("these are for");
        now.go_to("swap o and x");
        now.tap("a");
        CHECK(now.menu().page().title == "controls of this game");  // A is now X, which goes back.
        now.choose("these are for");
        now.choose("no, keep them");
    }
    Sitting same(*this, "game.p8"), other(*this, "other.p8");
    CHECK(buttons_for_key(same, "z") == bit(Button::x));
    CHECK(buttons_for_pad(same, "b") == bit(Button::o));
    CHECK(buttons_for_key(other, "z") == bit(Button::o));

    open_controls(same);
    same.choose("these are for");
    same.choose("yes, forget them");
    CHECK(!contains(read("config/settings.toml").value(), "game.p8"));
}

TEST_CASE_FIXTURE(TwoGames, "a pad rewinds, quick saves and quick loads") {
    Sitting now(*this, "game.p8");
    now.wait(100);
    now.tap("r1");
    const int saved = now.updates();
    now.wait(100);
    now.hold("l1");
    now.wait(20);
    now.hold("l1", false);
    CHECK(now.updates() > saved + 50);
    CHECK(now.updates() < saved + 70);
    now.tap("l3");
    CHECK(now.updates() == saved);
}

TEST_CASE_FIXTURE(TwoGames, "a stick is the mouse of a cart that has one, until the mouse moves") {
    write("mouse.p8", replace_all(watching_game, "function _draw", "poke(0x5f2d, 1) function _draw"));
    Sitting now(*this, "mouse.p8");
    now.pad.right_stick = {PadState::full_tilt, 3000};
    now.wait(10);
    now.pad.right_stick = {};
    now.hold("r2");
    CHECK(std::array{now.peek(2), now.peek(3), now.peek(4)} == std::array{89, 64, 1});
    now.hold("r2", false);
    now.click(5, 6);
    CHECK(std::array{now.peek(2), now.peek(3)} == std::array{5, 6});

    open_controls(now);
    now.choose("mouse");
    now.type("f12");
    now.hold("down");
    now.hold("b");
    CHECK(now.peek(3) > 6);
    CHECK(now.peek(4) == 2);
    CHECK(now.buttons() == 0);

    now.hold("down", false);
    now.hold("b", false);
    now.mouse.buttons = 3;
    now.wait(2 * frames_per_second);
    CHECK(now.play.menu().is_open());

    Sitting plain(*this, "game.p8");
    CHECK(buttons_for_pad(plain, "down") == bit(Button::down));
}

TEST_CASE_FIXTURE(TwoGames, "the volume is set in the menu") {
    Sitting now(*this, "game.p8");
    now.wait(30);
    const int full = now.loudest;
    REQUIRE(full > 1000);
    now.tap("select");
    now.choose("options");
    now.tap("left left left left left select");
    now.loudest = 0;
    now.wait(30);
    CHECK(now.loudest == doctest::Approx(full / 4.0).epsilon(0.05));
    CHECK(SettingsFile(path("config")).now().volume == 50);
}

TEST_CASE_FIXTURE(TwoGames, "a game waits while the player is away, unless it is watched or they say not") {
    const auto goes_on = [&](RunOptions options) {
        Sitting now(*this, "game.p8", std::move(options));
        const int before = now.updates();
        now.play.set_focus(false);
        now.wait(5);
        CHECK(now.play.is_idle() == (now.updates() == before));
        now.play.set_focus(true);
        now.wait(1);
        return now.updates() - before;
    };
    CHECK(goes_on({}) == 1);
    CHECK(goes_on({.watch = Watch::restart}) == 6);
    CHECK(goes_on({.frames = 100}) == 6);
    write("config/settings.toml", "pause_without_focus = false");
    CHECK(goes_on({}) == 6);
}
