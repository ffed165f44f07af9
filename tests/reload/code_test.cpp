#include "tests/reload/hot_game.hpp"

using namespace mote;
using mote::test::HotGame;

TEST_CASE("a saved function is used at once, wherever the game holds it") {
    const std::string body = "function() return 1 end";
    for (const std::string& holder : {
             "f = " + body,
             "local f = " + body,
             "t = {a = {f = " + body + "}} f = function() return t.a.f() end",
             "local o = setmetatable({}, {__call = " + body + "}) f = o",
             "function make() local g = " + body + " return function() return g() end end",
             "function make() local o = {} o.get = " + body + " return o.get end",
             "keys = {[" + body + "] = 1} f = function() local k = next(keys) return keys[k] * k() end",
             "co = cocreate(function(g) while 1 do yield(g()) end end) coresume(co, " + body +
                 ") f = function() return select(2, coresume(co)) end",
         }) {
        CAPTURE(holder);
        HotGame game(holder + "\nx = 0 function _update60() f = f or make() x += f() out = x end");
        CHECK(game.play(5) == "5");
        CHECK(game.save("return 1", "return flr(100.5)") == "reloaded");
        CHECK(game.play() == "105");
    }
}

TEST_CASE("each live closure keeps its own upvalues") {
    HotGame game(R"(
        function counter(n) return function() n += 1 return n end end
        function _update60() a, b = a or counter(0), b or counter(100) out = a() .. " " .. b() end)");
    CHECK(game.play(3) == "3 103");
    CHECK(game.save("n += 1", "n += 10") == "reloaded");
    CHECK(game.play() == "13 113");
}

TEST_CASE("functions of one name are told apart when another comes before them") {
    HotGame game(R"(
        function spawn()
          -- more
          add(things, function() return "cat" end)
          add(things, function() return "dog" .. #things end)
        end
        function _update60() if not things then things = {} spawn() end out = things[1]() .. things[2]() end)");
    CHECK(game.play() == "catdog2");
    game.change("\"dog\"", "\"fox\"");
    CHECK(game.save("-- more", "add(things, function() local t = {} return t[1] end)") == "reloaded");
    CHECK(game.play() == "catfox2");
}

TEST_CASE("a function may start to use other locals, and new ones") {
    HotGame game(R"(
        local shared, unused, list = 0, 7, {}
        hero = {list = list}
        -- more
        function count() shared += 1 add(hero.list, 1) end
        function _update60() count() out = "old" end)");
    game.play(3);
    game.change("-- more", "local fresh = {5} local function twice(n) return 2 * n end");
    CHECK(game.save("\"old\"", "shared .. unused .. #list .. max(twice(fresh[1]))") == "reloaded");
    CHECK(game.play() == "47410");
}

TEST_CASE("a method may start to use a local that a sibling has kept, but none that is gone") {
    HotGame game(R"(
        function make(name, age)
          local o = {}
          function o.name() return o and name end
          function o.show() return o and "?" end
          return o
        end
        function _update60() cat = cat or make("tom", 3) out = cat.show() end)");
    game.play(3);
    CHECK(game.save("\"?\"", "name") == "reloaded");
    CHECK(game.play() == "tom");
    CHECK(game.save("o.show() return o and name", "o.show() return age") ==
          "restarted and replayed, since 'o.show' (game.cart:7) now uses the local 'age', which its live "
          "copies have not kept");
    CHECK(game.play() == "3");
    CHECK(game.session->console().frame() == 5);
}

TEST_CASE("callbacks may be added, and be locals") {
    HotGame game("x = 0 local function _update60() x += 1 end -- more");
    game.play(3);
    CHECK(game.save("-- more", "local function _draw() out = x end") == "reloaded");
    CHECK(game.play(2) == "5");
    CHECK(game.save("_update60", "_update") == "restarted and replayed, since the cart has other callbacks");
}

TEST_CASE("a menu item's callback is replaced") {
    HotGame game("menuitem(1, 'go', function() out = 'old' end) function _update60() end");
    game.play(2);
    CHECK(game.save("old", "new") == "reloaded");
    for (const char* held : {"pause", "-", "down", "-", "o", "-"}) game.play(2, held);
    CHECK(game.play() == "new");
}

TEST_CASE("includes and modules are reloaded, also one that was required late or is new") {
    HotGame game(R"(
        #include part.lua
        local early = require "early"
        function _update60() out = part() .. early.get() .. require("late").get() end)",
                 {{"part.lua", "function part() return 'a' end"},
                  {"early.lua", "local m, n = {}, 0 function m.get() n += 1 return n end return m"},
                  {"late.lua", "local word = 'b' return {get = function() return word end}"},
                  {"new.lua", "loads = (loads or 0) + 1 return function() return 'n' .. loads end"}});
    CHECK(game.play(3) == "a3b");
    CHECK(game.save("'a'", "'x'", "part.lua") == "reloaded");
    CHECK(game.save("n += 1", "n += 10", "early.lua") == "reloaded");
    CHECK(game.save("'b'", "'y'", "late.lua") == "reloaded");
    CHECK(game.play() == "x13y");
    game.change("local early", "local new = require 'new' local early");
    CHECK(game.save("part() ..", "new() .. require('new')() ..") == "reloaded");
    CHECK(game.play() == "n1n123y");
    Session other = game.reopened();
    CHECK(HotGame::play(other, 1) == "n1n133y");
}

TEST_CASE("a cart that another has loaded is reloaded") {
    HotGame game("load('level.cart', nil, '5')", {{"level.cart",
                                                   "mote cart 1\n== code ==\nstep = tonum(stat(6)) x = 0\n"
                                                   "function _update60() x += step out = x end\n"}});
    CHECK(game.play(3) == "10");
    CHECK(game.save("stat(6))", "stat(6)) * 2", "level.cart") == "reloaded");
    CHECK(game.play() == "20");
}

TEST_CASE("a suspended call takes new constants, and otherwise finishes in the old code") {
    HotGame game(R"(
        function walk() for i = 1, 4 do x += 1 yield() end end
        x = 0 co = cocreate(function() while true do walk() end end)
        function _update60() assert(coresume(co)) out = x end)");
    CHECK(game.play() == "1");
    CHECK(game.save("x += 1", "x += 10") == "reloaded");
    CHECK(game.play() == "11");
    CHECK(game.save("x += 10", "x += abs(100)") ==
          "reloaded; a coroutine is in 'walk' (game.cart:4), and finishes that call in the old code");
    CHECK(game.play(2) == "31");
    CHECK(game.play() == "131");
}

TEST_CASE("a main loop goes on through changes to what it calls, and restarts for one to itself") {
    HotGame game(R"(
        local speed, x = 1, 0
        -- more
        local function move() return speed end
        ::top:: x += move() out = x flip() goto top)");
    CHECK(game.play(6) == "3");
    CHECK(game.save("1, 0", "10, 0") == "reloaded");
    CHECK(game.play(2) == "13");
    game.change("-- more", "local bonus = 90");
    CHECK(game.save("return speed", "return flr(speed + bonus)") == "reloaded");
    CHECK(game.play(2) == "113");
    CHECK(game.save("out = x", "out = -x") ==
          "restarted and replayed, since the main loop is running in the top-level code, which has changed");
    CHECK(game.play(2) == "-600");
}

TEST_CASE("a change on the way to a main loop is not lost") {
    for (const char* code : {"function _init() local step = 1 while true do out = step flip() end end",
                             "flip() step = 1 while true do out = step flip() end"}) {
        CAPTURE(code);
        HotGame game(code);
        CHECK(game.play(6) == "1");
        CHECK(game.save("step = 1", "step = 2").ends_with("has changed before its main loop"));
        CHECK(game.play(2) == "2");
    }
}

TEST_CASE("errors name the lines of the edited files, also in old code and after a state") {
    const HotGame::Files module{{"m.lua", "return function(n)\n  if n == 2 then return n + nil end\nend"}};
    const std::string code = R"(local check = require "m"
        function walk()
          while true do
            flip()
            check(btn(1) and 2)
            if btn(0) then error("left") end
          end
        end
        function _init() walk() end)";
    for (const auto& [held, place] : {std::pair{"left", "game.cart:13"}, {"right", "m.lua:3"}}) {
        HotGame game(code, module);
        game.play(4);
        CHECK(game.save("function walk()", "\n\nfunction walk() local extra = 1") == "reloaded");
        game.change("return function", "-- a note\nreturn function", "m.lua");
        CHECK(game.save("function walk()", "function more()\nend\n\nfunction walk()") == "reloaded");
        Session other = game.reopened();
        CHECK(game.play(4, held) == place);
        CHECK(HotGame::play(other, 4, held) == place);
        CHECK(other.console().failure()->traceback.back().place.line == 16);
    }
}

TEST_CASE("a change of comments leaves no trace in the heap") {
    const std::string code = R"(
        function _update60()
          local t = {}
          for i = 1, 50 do t[{}] = "s" .. rnd() end
          out = stat(0) .. tostr(t) .. t[next(t)] .. stat(1)
        end)";
    HotGame edited(code), left(code);
    CHECK(edited.play(30) == left.play(30));
    CHECK(edited.save("local t", "-- a note\n\n  local t") == "reloaded");
    for (int i = 0; i < 10; ++i) CHECK(edited.play(20) == left.play(20));
}

TEST_CASE("a function that the game holds, but the code has lost, is told of") {
    HotGame game("function walk() return 1 end function _update60() state = state or walk out = state() end");
    game.play(2);
    game.change("or walk", "or run");
    CHECK(game.save("walk() return 1", "run() return rnd(2) + t()") ==
          "reloaded; the game still holds 'walk', which the code no longer has");
    CHECK(game.play() == "1");
}
