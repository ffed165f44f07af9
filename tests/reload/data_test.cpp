#include "tests/reload/hot_game.hpp"

using namespace mote;
using mote::test::HotGame;

TEST_CASE("a changed constant takes effect, and state that the game has changed stays") {
    HotGame game(R"(
        a = 1 local b = 2 local tuning = {c = 3, deep = {d = 4}, list = {5}}
        hero = {x = 0, size = 6}
        function _init() e = 7 end
        function _update60()
          hero.x += 1
          out = a .. b .. tuning.c .. tuning.deep.d .. tuning.list[#tuning.list] .. hero.size .. e .. " " .. hero.x
        end)");
    CHECK(game.play(3) == "1234567 3");
    for (const char* name : {"a = ", "b = ", "c = ", "d = ", "size = ", " e = "})
        game.change(name, name + std::string("9 + 0 * "));
    game.change("{5}", "{5, 9}");
    CHECK(game.save("x = 0", "x = 50") == "reloaded; kept what the game has made of x");
    CHECK(game.play() == "9999999 4");
    CHECK(game.save("a = 9", "a = 8") == "reloaded");
    CHECK(game.play() == "8999999 5");
}

TEST_CASE("a table is known by itself, and not by a variable that has moved on") {
    HotGame game(R"(
        scenes = {menu = {speed = 1, title = "m"}, play = {speed = 1, level = 2}}
        scene = scenes.menu
        function _update60() scene = scenes.play out = scenes.menu.speed .. scenes.play.speed end)");
    game.play(2);
    CHECK(game.save("speed = 1, title", "speed = 5, title") == "reloaded");
    CHECK(game.play() == "51");
}

TEST_CASE("a new value may refer to the game's own objects") {
    HotGame game(R"(
        hero = {x = 0}
        function _init() end
        function _update60() hero.x += 1 out = cam and cam.on.x + cam:zoom() end)");
    game.play(3);
    CHECK(game.save(
              "_init()",
              "_init() cam = setmetatable({on = hero}, {__index = {zoom = function() return 100 end}})") ==
          "reloaded");
    CHECK(game.play() == "104");
}

TEST_CASE("a list that the game has changed is left alone") {
    HotGame game(
        "foes = {1, 2, 3} function _update60() if #foes == 3 then deli(foes) end out = #foes .. foes[1] end");
    game.play(2);
    CHECK(game.save("1, 2, 3", "7, 2, 3, 4") == "reloaded");
    CHECK(game.play() == "21");
}

TEST_CASE("what is removed goes, unless it is state that has moved") {
    HotGame game(
        "cheat = 1 function gone() end n = 0 function _update60() out = tostr(cheat) .. tostr(gone) .. n "
        "end");
    game.play(2);
    CHECK(game.save("cheat = 1 function gone() end n = 0", "function start() n = 0 end") == "reloaded");
    CHECK(game.play() == "[nil][nil]0");
}

TEST_CASE("a variable that is made local, or global, keeps its value") {
    HotGame game("n = 0 function _update60() n += 1 out = n end");
    game.play(3);
    CHECK(game.save("n = 0", "local n = 0") == "reloaded");
    CHECK(game.play() == "4");
    CHECK(game.save("local n", "n") == "reloaded");
    CHECK(game.play() == "5");
}

TEST_CASE("the start-up's side effects are not repeated, but a changed poke is taken") {
    HotGame game(R"(
        poke(0x4300, peek(0x4300) + 1) poke(0x4301, 2) list = {} add(list, rnd())
        function _update60() poke(0x4300, peek(0x4300) + 1) out = peek(0x4300) .. peek(0x4301) .. #list end)");
    CHECK(game.play(2) == "321");
    CHECK(game.save("0x4301, 2", "0x4301, 7") == "reloaded");
    CHECK(game.play() == "471");
}

TEST_CASE("a random level stays when the start-up draws other numbers") {
    HotGame game(R"(
        stars, walls = {}, {}
        for i = 1, 2 do add(stars, rnd()) end
        for i = 1, 2 do add(walls, {x = rnd()}) end
        function _update60() out = walls[1].x .. " " .. #stars end)");
    const std::string before = game.play(2);
    CHECK(contains(game.save("1, 2 do add(stars", "1, 5 do add(stars"), "other random numbers"));
    CHECK(game.play() == before.substr(0, before.size() - 1) + "5");
}

TEST_CASE("a new variable gets what the save holds now") {
    HotGame game(R"(
        cartdata("hot") function _init() end
        function _update60() dset(0, (best or dget(0)) + 1) out = dget(0) end)");
    CHECK(game.play(5) == "5");
    CHECK(game.save("_init()", "_init() best = dget(0)") == "reloaded");
    CHECK(game.play() == "6");
}

TEST_CASE("objects keep their state when an edit moves them in a list") {
    for (const std::string mood : {"0", "rnd()"}) {
        CAPTURE(mood);
        HotGame game("function make(kind, x) add(foes, {kind = kind, x = x, a = 1, b = 1, c = 1, mood = " +
                     mood + R"(}) end
            foes = {} make("bat", 100) make("rat", 200)
            function _update60()
              out = ""
              for foe in all(foes) do foe.x += 1 out ..= foe.kind .. foe.x end
            end)");
        CHECK(game.play(3) == "bat103rat203");
        CHECK(game.save("{} ", "{} make('cat', 300) ").starts_with("reloaded"));
        CHECK(game.play() == "cat301bat104rat204");
        CHECK(game.save("make(\"bat\", 100)", "").starts_with("reloaded"));
        CHECK(game.play() == "cat302rat205");
    }
}

TEST_CASE("a renamed variable or field keeps its value, by a replay") {
    for (const std::string code : {"old = 0 function _update60() old += 1 out = old end",
                                   "local old = 0 function _update60() old += 1 out = old end",
                                   "old = {x = 0} function _update60() old.x += 1 out = old.x end",
                                   "t = {old = 0} function _update60() t.old += 1 out = t.old end"}) {
        CAPTURE(code);
        HotGame game(code);
        game.play(3);
        game.change("old", "new");
        game.change("old", "new");
        CHECK(game.save("old", "new") == "restarted and replayed, since 'old' seems to be called 'new' now");
        CHECK(game.play() == "4");
    }
}
