#include <doctest/doctest.h>

#include <filesystem>

#include "api/api.hpp"
#include "runtime/hosts/play/play.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/state_files.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

// Each press of X scores a point, which is saved. Up fails.
constexpr const char* scoring_game = R"(
cartdata'score' score = dget(0)
function _update60()
  if (btnp(5)) score += 1 dset(0, score)
  assert(not btn(2), 'up at ' .. score .. ' with ' .. rnd())
  poke(0x4300, score)
end
function _draw() cls(score) end)";

struct Home : Workspace {
    Home() { write("game.lua", scoring_game); }

    int stored_score() const {
        return std::stoi(read("saves/cdata/score.p8d.txt").value_or("0").substr(0, 4), nullptr, 16);
    }
};

// One run of `mote CART`, by someone with a pad and a keyboard.
struct PadPlay final : PlayHost {
    explicit PadPlay(const Home& home, RunOptions options = {})
        : session(builtins(), in(home, std::move(options))) {
        wait(2);
    }

    static RunOptions in(const Home& home, RunOptions options) {
        options.cart = home.path(options.cart.empty() ? "game.lua" : options.cart);
        options.save_folder = home.path("saves");
        return options;
    }

    Input take_input() override { return held; }
    void skip_input() override {}
    void sound(std::span<const int16_t> /*samples*/) override {}

    void wait(int frames) {
        for (int i = 0; i < frames; ++i) play.tick();
    }
    void press(std::string_view buttons) {
        for (const std::string_view button : split_at(buttons, ' ')) {
            held = parse_input(button);
            wait(3);
            held = {};
            wait(2);
        }
    }
    void key(Key key) { play.handle({key}); }
    void undo() { play.handle({.symbol = 'u', .command = true}); }
    void save_in_first_slot() { press("pause right o o x x o"); }
    void load_first_slot() { press("pause right down o o"); }

    int score() const { return session.console().state().machine.memory[at::user]; }
    std::string slot_path(const std::string& slot) const { return session.slots()->path_of(slot); }
    int score_in(const std::string& slot) const {
        return open_state(slot_path(slot))->console.machine.memory[at::user];
    }

    Input held;
    Session session;
    SettingsFile settings;
    Play play{session, *this, settings};
};

}  // namespace

TEST_CASE_FIXTURE(Home, "a quick load within one run takes the saves back, and keeps the play's past") {
    PadPlay now(*this);
    now.press("x");
    now.key(Key::f7);
    now.press("x x");
    now.wait(60);
    CHECK(stored_score() == 3);
    now.key(Key::f8);
    now.wait(60);
    CHECK(now.score() == 1);
    CHECK(stored_score() == 1);
    CHECK(!now.session.driver().recording().has_state());

    now.undo();
    now.wait(60);
    CHECK(now.score() == 3);
    CHECK(stored_score() == 3);
}

TEST_CASE_FIXTURE(Home, "a quick save lasts into a later run, where loading it does not undo newer saves") {
    {
        PadPlay first(*this);
        first.press("x");
        first.key(Key::f7);
        first.press("x x x x");
        first.session.finish();
    }
    PadPlay later(*this);
    CHECK(later.score() == 5);
    later.key(Key::f8);
    later.wait(60);
    CHECK(later.score() == 1);
    CHECK(stored_score() == 5);

    // Nor does saving from there, going back to it, or undoing that, until the player says so.
    later.press("x");
    later.key(Key::f7);
    later.press("x");
    later.key(Key::f8);
    later.undo();
    later.wait(60);
    CHECK(later.score() == 3);
    CHECK(stored_score() == 5);
    later.press("pause right down o");
    CHECK(stored_score() == 3);
}

TEST_CASE_FIXTURE(Home, "going back does not undo a newer save that the play has caught up with and passed") {
    {
        PadPlay first(*this);
        first.press("x");
        first.key(Key::f7);
        first.press("x");
    }
    PadPlay later(*this);
    later.key(Key::f8);
    later.key(Key::f7);
    for (int point = 0; point < 2; ++point) {
        later.press("x");
        later.wait(60);
    }
    later.key(Key::f8);
    later.wait(60);
    CHECK(later.score() == 1);
    CHECK(stored_score() == 2);
}

TEST_CASE_FIXTURE(Home, "a slot of this run does not undo newer saves either") {
    PadPlay now(*this);
    now.press("x");
    now.save_in_first_slot();
    now.press("x x");
    now.load_first_slot();
    now.wait(60);
    CHECK(now.score() == 1);
    CHECK(stored_score() == 3);
}

TEST_CASE_FIXTURE(Home, "the save that the player chooses is kept whole") {
    write("game.lua",
          "cartdata'score' function _update60() if (btnp(5)) dset(0, dget(0) + 1)\n"
          "if (btnp(4) or btnp(5)) dset(1, dget(1) + 1) end");
    {
        PadPlay first(*this);
        first.press("x");
        first.key(Key::f7);
        first.press("x x");
    }
    PadPlay later(*this);
    later.key(Key::f8);
    later.press("o");
    later.wait(60);
    later.play.handle({.symbol = 'y', .command = true});
    CHECK(read("saves/cdata/score.p8d.txt")->starts_with("0001000000020000"));
}

TEST_CASE_FIXTURE(Home, "a pad alone saves in a slot, loads it, undoes either once, and quits") {
    PadPlay now(*this);
    now.press("x");
    now.save_in_first_slot();
    now.press("x");
    now.save_in_first_slot();
    CHECK(now.score_in("1") == 2);
    now.press("pause right up o o");
    CHECK(now.score_in("1") == 1);

    now.press("x x");
    now.load_first_slot();
    CHECK(now.score() == 1);
    CHECK(now.session.console().state().menu.is_open);  // The press that chose the slot did not reach it.
    now.press("right up o");
    CHECK(now.score() == 4);
    now.undo();
    CHECK(now.score() == 4);

    CHECK(!now.play.is_done());
    now.press("right up o");
    CHECK(now.play.is_done());
}

TEST_CASE_FIXTURE(Home, "the host's menu is in no recording or screenshot, and time stands still under it") {
    PadPlay now(*this);
    now.press("pause");
    const Picture paused = now.session.picture();
    const int64_t frame = now.session.console().frame();
    const InputLog inputs = now.session.timeline().inputs();
    now.press("right o down o");
    CHECK(now.session.console().frame() == frame);
    CHECK(now.session.picture() == paused);
    CHECK(now.play.picture() != paused);

    now.press("left");
    now.press("x");
    CHECK(now.session.console().frame() > frame);
    CHECK(now.session.timeline().inputs() == inputs);
}

TEST_CASE_FIXTURE(Home, "right still goes to a cart's own item, and a recording's right opens nothing") {
    write("game.lua", "menuitem(1, 'volume', function(b) poke(0x4300, b) end) function _draw() end");
    PadPlay live(*this);
    live.press("pause down right");
    CHECK(live.score() == bit(Button::right));

    PadPlay replay(*this, {.playback = parse_recording("2 pause\n4 -\n8 right\n10 -\n", "keys")});
    replay.wait(20);
    CHECK(replay.session.console().frame() == 22);
}

TEST_CASE_FIXTURE(Home, "closing keeps the moment, but a glance or a failure does not destroy one") {
    const auto play = [&](std::string_view buttons, int frames, bool resumes = false) {
        PadPlay now(*this, {.resumes = resumes});
        now.press(buttons);
        now.wait(frames);
        now.session.finish();
        return now.score_in(slot::resume);
    };
    CHECK(play("x", 600) == 1);
    CHECK(play("x", 60) == 1);
    CHECK(play("x up", 600) == 1);
    CHECK(play("x", 1, true) == 2);
    CHECK(play("x", 600) == 4);
    CHECK(PadPlay(*this).score_in(slot::earlier) == 2);
}

TEST_CASE_FIXTURE(Home, "games of one name, or of names in any script, keep their states apart") {
    std::set<std::string> paths;
    for (const char* name : {"a/game.lua", "b/game.lua", "лес.lua", "дом.lua", "a+.lua", "a=.lua"}) {
        write(name, scoring_game);
        PadPlay now(*this, {.cart = name});
        CHECK(!now.session.slots()->age_of(slot::quick));
        now.key(Key::f7);
        paths.insert(now.slot_path(slot::quick));
    }
    CHECK(paths.size() == 6);

    std::filesystem::rename(path("a"), path("moved"));
    CHECK(PadPlay(*this, {.cart = "moved/game.lua"}).session.slots()->age_of(slot::quick));
}

TEST_CASE_FIXTURE(Home, "a slot that is damaged, or whose cart has changed, leaves the play as it is") {
    PadPlay first(*this);
    first.key(Key::f7);
    first.save_in_first_slot();
    write_file(first.slot_path(slot::quick), read_file(first.slot_path(slot::quick)).substr(0, 99));
    write("game.lua", scoring_game + std::string(" -- Changed."));

    PadPlay later(*this);
    later.press("x x");
    later.key(Key::f8);
    later.load_first_slot();
    CHECK(later.score() == 2);
    CHECK(!later.session.driver().start_state());
}

TEST_CASE_FIXTURE(Home, "a dropped state is loaded over its own game, and takes the place of any other") {
    PadPlay first(*this);
    first.press("x");
    const std::string file = write("elsewhere/one.state", pack_state(first.session.save_state()));
    first.press("x");
    first.play.open_state(file);
    CHECK(first.score() == 1);
    CHECK(first.session.options().cart == path("game.lua"));

    write("other.lua", "function _draw() end");
    PadPlay other(*this, {.cart = "other.lua"});
    CHECK_THROWS_AS(other.play.open_state(write("bad.state", "mote state 1\nx")), FileError);
    CHECK(other.session.options().cart == path("other.lua"));
    other.play.open_state(file);
    other.press("x");
    CHECK(other.score() == 2);
}

TEST_CASE_FIXTURE(Home, "captures hold the play before and after a load, and the recording replays alone") {
    PadPlay now(*this, {.record = path("play.input"), .captures = {.frame_dump = path("frames")}});
    now.press("x");
    now.save_in_first_slot();
    now.press("x");
    now.load_first_slot();
    const int64_t loaded_at = now.session.driver().start_state()->console.frame;
    now.press("o x");
    now.key(Key::f7);
    now.press("x x");
    now.key(Key::f8);
    now.press("x");
    now.session.finish();

    Session replay(builtins(), {.playback = load_recording(path("play.input")),
                                .has_player = false,
                                .captures = {.frame_dump = path("again")}});
    CHECK(replay.console().frame() == loaded_at);
    while (replay.has_more_to_replay()) replay.step();
    replay.finish();
    CHECK(replay.console().memory()[at::user] == 3);
    CHECK(read("frames")->ends_with(*read("again")));
    CHECK(read("frames")->size() - read("again")->size() ==
          load_recording(path("game_0.input")).length() * sizeof(Picture));
}

TEST_CASE_FIXTURE(Home, "a failure leaves a state from three seconds before, from which it happens again") {
    PadPlay now(*this);
    now.press("x");
    now.wait(400);
    now.press("x");
    const int64_t last_good = now.session.console().frame();
    now.press("up");
    REQUIRE(now.session.console().failure());

    Session again(builtins(), {.playback = load_recording(path("saves/failures/game_0.input")),
                               .load_state = path("saves/failures/game_0.state"),
                               .has_player = false});
    CHECK(again.console().frame() == last_good + 1 - 180);
    while (again.has_more_to_replay()) again.step();
    REQUIRE(again.console().failure());
    CHECK(again.console().failure()->message == now.session.console().failure()->message);
}

TEST_CASE_FIXTURE(Home, "the names in a stranger's state lead nowhere outside the save folder") {
    PadPlay maker(*this);
    maker.press("x");
    Console& console = maker.session.console();
    Console::Snapshot forged;
    console.save(forged);
    SUBCASE("a cartdata id") {
        forged.state.saves.cartdata_id = "../../escaped";
    }
    SUBCASE("the name of a save") {
        forged.state.saves.open.begin()->second.id.name = "../escaped.p8d.txt";
    }
    console.restore(forged);
    const std::string file = write("forged.state", maker.session.save_state());
    try {
        PadPlay victim(*this, {.load_state = file});
        victim.press("x");
        victim.key(Key::f7);
        victim.press("x");
        victim.key(Key::f8);
        victim.wait(60);
        victim.session.finish();
    } catch (const FileError& refusal) {
        CHECK((contains(refusal.what(), "damaged") || contains(refusal.what(), "not the name of a save")));
    }
    CHECK(!read("escaped.p8d.txt"));
}
