#include "runtime/session/run/recording_file.hpp"
#include "tests/reload/hot_game.hpp"

using namespace mote;
using mote::test::HotGame;

namespace {

constexpr const char* walker = R"(x = 0
function _update60()
  if btn(1) then x += 1 end
  if btn(0) then x -= speed end
  out = x
end)";

}  // namespace

TEST_CASE("a mistake is told, and the old code goes on") {
    HotGame game(walker, {{"m.lua", ""}});
    game.play(3, "right");
    CHECK(game.save("x += 1", "x += = 2").starts_with("not reloaded: game.cart:5: "));
    CHECK(game.play(1, "right") == "4");
    game.change("x += = 2", "x += 2");
    CHECK(game.save("x = 0", "x = {} + 1").starts_with("not reloaded: game.cart:3: attempt to perform"));
    CHECK(game.play(1, "right") == "5");
    CHECK(game.save("x = {} + 1", "#include gone.lua").starts_with("not reloaded: game.cart:3: "));
    CHECK(game.play(1, "right") == "6");
    CHECK(game.save("#include gone.lua", "x = 0") == "reloaded");
    CHECK(game.play(1, "right") == "8");
}

TEST_CASE("a fix that is saved on the error screen goes on from just before the error") {
    HotGame game(walker);
    game.play(3, "right");
    CHECK(game.play(100, "left") == "game.cart:6");
    CHECK(game.save("speed", "speed +").starts_with("not reloaded"));
    CHECK(game.play() == "game.cart:6");
    game.change("x += 1", "x += 100");
    CHECK(game.save("speed +", "2") == "reloaded, and went on from before the error");
    CHECK(game.session->console().frame() == 3);
    CHECK(game.play(1, "left") == "1");
}

TEST_CASE("a fix to an endless loop begins that update again") {
    HotGame game("x = 0 function _update60() x += 1 while x == 4 do end out = x end");
    CHECK(game.play(70) == "3");
    CHECK(game.save("while x == 4 do end", "") == "reloaded, and began the update again");
    CHECK(game.play() == "4");
}

TEST_CASE("an endless loop that a reload brought is left by a fix, or by the save after a very quick one") {
    for (const int frames : {2, 30, 100}) {
        CAPTURE(frames);
        HotGame game("x = 0 function _update60() x += 1 out = x end");
        game.play(4);
        CHECK(game.save("x += 1", "while x > 0 do end") == "reloaded");
        game.play(frames);
        std::string news = game.save("while x > 0 do end", "x += 10");
        if (frames == 2) {
            CHECK(news == "reloaded");
            game.play(10);
            news = game.save("x += 10", "x += 10 ");
        }
        CHECK(news == "reloaded, and began the update again");
        CHECK(game.play() == "13");
    }
}

TEST_CASE("a typo that drops an object, and then its fix, leave the object as it was") {
    HotGame game("hero = {x = 0} function _update60() hero.x += 1 out = hero.x end");
    game.play(100);
    CHECK(game.save("hero =", "her =") == "reloaded");
    CHECK(game.play(5) == "game.cart:3");
    CHECK(game.save("her =", "hero =") == "reloaded, and went on from before the error");
    CHECK(game.play() == "100");
}

TEST_CASE("a fix to code that did its harm earlier is replayed") {
    HotGame game(R"(
        function spawn() return {} end
        function _update60() foe = foe or spawn() if btn(0) then out = foe.hp - 1 end end)");
    game.play(3);
    CHECK(game.play(1, "left") == "game.cart:5");
    CHECK(game.save("{}", "{hp = 3}").starts_with("restarted and replayed"));
    CHECK(game.play() == "2");
}

TEST_CASE("a cart that failed as it started is started again") {
    HotGame game("x = nil + 1 function _update60() out = x end");
    CHECK(game.play(2) == "game.cart:3");
    CHECK(game.save("nil", "1").starts_with("restarted"));
    CHECK(game.play() == "2");
}

TEST_CASE("a restart replays the input from before earlier reloads too") {
    HotGame game(walker);
    game.play(3, "right");
    CHECK(game.save("x += 1", "x += 10") == "reloaded");
    game.play(2);
    CHECK(game.play(2, "right") == "23");
    CHECK(game.save("x = 0", "x = 0 cartdata('hot')") ==
          "restarted and replayed, since the cart has other cartdata");
    CHECK(game.play() == "50");
}

TEST_CASE("a play from a state is reloaded, but cannot be replayed") {
    HotGame first(walker);
    first.play(3, "right");
    const std::string state = first.write("a.state", pack_state(first.session->save_state()));
    HotGame game(walker, {}, {.load_state = state});
    CHECK(game.save("x += 1", "x += 10") == "reloaded");
    CHECK(game.play(1, "right") == "13");
    CHECK(contains(game.save("_update60", "_update"), "cannot be replayed"));
    CHECK(game.play(2) == "0");
}

TEST_CASE("a recording starts at the last reload, and repeats the play from there") {
    HotGame game(std::string("cartdata('hot') dset(0, 1) local m = require 'm' ") + walker,
                 {{"m.lua", "step = 1"}});
    game.change("x += 1", "x += step");
    game.play(3, "right");
    CHECK(game.save("1", "10", "m.lua") == "reloaded");
    CHECK(game.play(2, "right") == "23");
    const Recording recording = game.session->driver().recording();
    CHECK(game.session->driver().start_state()->summary.frame == 3);

    Session again(builtins(), {.cart = game.path("game.cart"), .playback = recording, .has_player = false});
    CHECK(again.console().frame() == 3);
    CHECK(again.has_more_to_replay());  // So no file is taken to have changed.
    CHECK(HotGame::play(again, 2) == "23");
}

TEST_CASE("rewinding stops at a reload, and keeps its code") {
    const Workspace folder;
    const auto text = [](const char* step) {
        return p8_text(std::string("out = 0 function _update60() out += ") + step + " end");
    };
    Session game(builtins(), {.cart = folder.write("game.p8", text("1")), .watch = Watch::hot});
    HotGame::play(game, 10);
    folder.write("game.p8", text("100"));
    game.follow_files();
    CHECK(game.follow_files() == "reloaded");
    CHECK(HotGame::play(game, 10) == "1010");
    while (game.timeline().rewind()) {
    }
    CHECK(game.timeline().frame() == 10);
    CHECK(HotGame::play(game, 1) == "110");
}
