// A play that goes on from a state is the same as an unbroken one, at whatever moment the state was taken.
#include "runtime/platform/files.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "tests/fuzz/program_generator.hpp"
#include "tests/states/twins.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// What the unbroken play has printed, once both have run that long.
std::string output_through_states(const std::string& code, int frames) {
    Twins twins(mote_cart("function busy() for i = 1, 3 do for j = 1, 30000 do end end end\n" + code));
    twins.step(frames);
    CHECK(twins.whole->error() == "");
    return twins.whole->output;
}

}  // namespace

TEST_CASE("a state can be taken in an overrun _draw, a waiting print and a fade of the music") {
    Twins twins(p8(R"(
        ?"\a0s4c2egc3"
        poke(0x3100, 0x80, 0x41, 0x42, 0x43) poke(0x3101, 0xc1)
        music(0, 300)
        function _update() if (t() > .5) music(-1, 400)
        end
        function _draw()
          for i = 1, 30000 do pset(rnd(128), rnd(128), rnd(16)) end
          print("\^d2slow \^owa5text " .. stat(1) .. " " .. stat(0), 9, 9)
        end)"));
    twins.step(120, "left");
    CHECK(twins.whole->error() == "");
}

TEST_CASE("a state can be taken in the pause menu, and in the callback of one of its items") {
    Twins twins(p8(R"(
        menuitem(1, "slow", function(buttons) flip() flip() printh("chosen " .. buttons) end)
        function _draw() print(t()) end)"));
    for (const char* held : {"-", "pause", "-", "down", "-", "x", "-", "-"}) twins.step(4, held);
    CHECK(twins.whole->output == "chosen 112");
}

TEST_CASE("a state can be taken anywhere in a game of several carts and modules") {
    Twins twins(mote_cart("cartdata'x' dset(1, 2) poke(0, 7) cstore() flip() load('next', 'back', 'p')"));
    twins.whole->storage.carts = {
        {"next", mote_cart("local m = require'm' printh((pcall(require, 'bad'))) m.go() extcmd'go_back'")},
        {"m.lua",
         cart_from("m.lua", "local n = 0 flip() return {go = function() n += 1 flip() printh(n) end}")},
        {"bad.lua", cart_from("bad.lua", "local text = 'only the parser has seen this' function (")}};
    twins.step(30);
    CHECK(twins.whole->output.substr(0, 15) == "false 1 false 1");
}

TEST_CASE("a state can be taken inside coroutines, protected calls and error handlers") {
    CHECK(output_through_states(R"(
        local outer = cocreate(function(a)
          local inner = cocreate(function(...) busy() return yield(...) end)
          printh(select(2, coresume(inner, a + 1)))
          printh(select(2, pcall(function() flip() error("one", 0) end)))
          printh(select(2, xpcall(function() return nil + 1 end, function() busy() return "two" end)))
          printh(select(2, xpcall(string.rep, function() flip() return "three" end)))
          printh(select(2, xpcall(nil, function() flip() return "four" end)))
          printh(select(2, xpcall(function() pcall(flip) flip() error() end, function() return "five" end)))
          printh(pcall(flip))
          printh(select(2, pcall(tostring, setmetatable({}, {__tostring = function() busy() return "six" end}))))
          pcall(print, "\^d1ab")
          yield()
          printh(select(2, coresume(inner, "seven")))
        end)
        coresume(outer, 1) flip() coresume(outer)
        local failed = cocreate(function() local n = 8 get = function() return n end (function() n = n.x end)() end)
        coresume(failed) flip()
        printh(get() .. #split(trace(failed), "\n"))
        failed = nil flip() stat(0) flip()
        printh(get()))",
                                50) == "2 one two three four five true six seven 83 8");
}

TEST_CASE("a state can be taken inside every kind of metamethod and iterator") {
    CHECK(output_through_states(R"(
        local meta = {}
        for name in all(split"add,unm,len,index,newindex,eq,lt,concat,call,peek") do
          meta["__" .. name] = function() flip() return name end
        end
        local a, b = setmetatable({}, meta), setmetatable({}, meta)
        a.x = 1
        printh(a + 1 .. -a .. #a .. a.x .. tostr(a == b) .. tostr(a <= b) .. ("x" .. a .. "y" .. b) .. a() .. @a)
        for i in function(_, i) flip() return not i and 1 or nil end do printh(i) end
        for word in string.gmatch("one two", "%a+") do flip() printh(word) end
        for v in all{3, 4} do flip() printh(v) end
        for k, v in pairs{x = 5} do flip() printh(k) end
        for i, v in ipairs{6} do flip() printh(v) end
        for v in all(nil) do end
        local function tail(...) return flip(...) end
        printh(select("#", 1, 2, tail(1, 2, 3))))",
                                50) == "addunmlenindextruefalsexconcatcallpeek 1 one two 3 4 x 6 2");
}

TEST_CASE("a state keeps what only the count of memory and the identity of closures can show") {
    CHECK(output_through_states(R"(
        local function long() return "a constant that is too long to be interned, and so is one object" end
        local function make() return function() end end
        local kept, copy, seen = long(), long() .. "!", setmetatable({}, {__mode = "k"})
        seen[make()] = true
        local litter = string.rep("x", 9000) .. string.format("%s", "gone" .. 1)
        litter = nil flip()
        printh(seen[make()])
        local t = {[long] = 1, a = 2, b = 3}
        for k in pairs(t) do t[k] = nil stat(0) flip() end)",
                                12) == "true");
}

TEST_CASE("a state keeps the order of pairs through weak tables, dead keys and collections") {
    Twins twins(p8(read_file(MOTE_SOURCE_DIR "/tests/script/collector.lua")));
    twins.step(100);
    CHECK(twins.whole->output.starts_with("0xe055.2624"));
}

TEST_CASE("a state can be taken of a cart that has ended, failed or run out of memory") {
    for (const char* code :
         {"print('done')", "function _draw() local t = {} t.x.y = 1 end", "syntax error",
          "s = 'x' while true do s ..= s end",
          "s = 'x' for i = 1, 20 do s ..= s end s = s..s..s..s..s..s..s..s..s..s..s..s..s..s..s..s..s..s",
          "function f() return f() + 1 end f()"}) {
        CAPTURE(code);
        Twins twins(p8(code));
        twins.step(6);
        for (const char* held : {"pause", "-", "down", "x", "-"}) twins.step(2, held);
    }
}

TEST_CASE("the bundled games play the same through states") {
    for (const char* game : {"coins", "snake", "platformer", "forage", "labyrinth"}) {
        CAPTURE(game);
        Twins twins(load_cart(std::string(MOTE_SOURCE_DIR "/carts/") + game + ".cart"));
        for (const char* held : {"-", "x", "right", "o right"}) twins.step(6, held);
    }
}

TEST_CASE("property: generated programs play the same through states") {
    // Each `rest` ends the frame, and so does a line of notes that has used up the budget.
    const std::string helpers = R"(
        rest = flip
        function collect() stat(0) end
        function note(...)
          for value in all{...} do printh(type(value) == "string" and #value or type(value)) end
          if (rnd(9) < 1) for i = 1, 4 do for j = 1, 32000 do end end
        end)";
    for (uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Twins twins(mote_cart(helpers + fuzz::generate_program(fuzz::choices_from_seed(seed))));
        twins.step(40);
    }
}

TEST_CASE("a state holds painted sprites, objects, layers, anims and saved values") {
    CHECK(output_through_states(R"(
        cartdata'x' savedata('k', {'kept'}) sset('a', 0, 0, 9) once = anim('a', true)
        for o in mapobjects'm' do flip() printh(o.name .. o.n .. tostr(once:step())) end
        printh(sget('a', 0, 0) .. loaddata'k'[1] .. maplayers'm'[2])
== sprite a ticks=1,2 ==
1 2
== map m ==
.
== map top over=m ==
.
== objects m ==
name=a x=0 y=0 n=1
name=b x=0 y=0 n=two
name=c x=0 y=0 n=3
)",
                                9) == "a1false btwofalse c3true 9kepttop");
}
