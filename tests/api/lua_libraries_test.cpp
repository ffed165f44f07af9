#include <cmath>

#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

std::string values(const std::string& expressions, const std::string& before = "") {
    return output_of(
        mote_cart(before + "\nlocal all = pack(" + expressions + ") for i = 1, all.n do printh(all[i]) end"));
}

}  // namespace

TEST_CASE("strings have Lua's library, as methods too") {
    CHECK(values("s:upper(), s:rep(2, '-'), s:find'b', s[2], s:len()", "s = 'abc'") == "ABC abc-abc 2 b 3");
    CHECK(values("('a=1, b=22'):gsub('(%a)=(%d+)', function(k, v) return v + 1 .. k end)") == "2a, 23b 2");
    CHECK(output_of(mote_cart("for word in ('one two'):gmatch'%a+' do printh(word) end")) == "one two");
    CHECK(values("string.dump") == "[nil]");
}

TEST_CASE("string.format takes 16.16 numbers") {
    CHECK(values("string.format('%03d|%d|%.2f|%x|%s|%s|%c', 7, -2.5, 1/3, -1, 1.5, nil, 65)") ==
          "007|-2|0.33|ffff|1.5|nil|A");
}

TEST_CASE("a pattern or a callback that would run for ever is an error") {
    for (const char* code :
         {"('a'):rep(60):find(('a*'):rep(30) .. 'b')", "('a'):gsub('a', function() while true do end end)",
          "s = ('a'):rep(1000):rep(500) s:find(s:sub(1, 30000) .. 'b', 1, true)"}) {
        CAPTURE(code);
        CHECK(output_of(mote_cart(code)) == "error: ran too long inside a call that cannot be suspended");
    }
    CHECK(output_of(mote_cart("s = ('a'):rep(30000):rep(30000)")) == "error: out of memory");
}

TEST_CASE("the table library checks its arguments, as Lua's does") {
    CHECK(values("table.remove(l), table.remove(l, 1), table.remove({}), table.concat(l, ',')",
                 "l = {2, 'c'} table.insert(l, 4) table.insert(l, 1, 1)") == "4 1 [nil] 2,c");
    CHECK(values("table.insert({}, 3, 1)") == "error: bad argument #2 to 'insert' (position out of bounds)");
    CHECK(values("table.concat{1, {}}") == "error: invalid value (table) at index 2 in table for 'concat'");
}

TEST_CASE("a sort is stable, and may last many frames") {
    CHECK(values("table.concat(l, ' ')",
                 "l = split'b2,a9,b1,a0' table.sort(l, function(a, b) return a[1] < b[1] end)") ==
          "a9 a0 b2 b1");
    CHECK(values("sorted, t() > 0.2",
                 "l = {} for i = 1, 32767 do l[i] = rnd() end table.sort(l) sorted = true "
                 "for i = 2, #l do sorted = sorted and l[i - 1] <= l[i] end") == "true true");
}

TEST_CASE("the math library gives the nearest number to the true result") {
    const std::pair<const char*, double (*)(double)> functions[] = {
        {"sin", std::sin},   {"cos", std::cos},  {"tan", std::tan},   {"atan", std::atan},
        {"exp", std::exp},   {"log", std::log},  {"sqrt", std::sqrt}, {"tanh", std::tanh},
        {"asin", std::asin}, {"acos", std::acos}};
    for (const auto& [name, function] : functions) {
        for (const double x : {-700.25, -3.0, -0.5, 0.125, 1.0, 2.5, 10.0}) {
            if (std::isnan(function(x))) continue;
            CAPTURE(name);
            CAPTURE(x);
            CHECK(values(std::string("tostr(math.") + name + "(" + std::to_string(x) + "), 2)") ==
                  std::to_string(std::lround(65536 * function(x))));
        }
    }
    CHECK(values("math.max(1, 9, 3), math.min(2, -1), math.fmod(-7, 3), math.pow(-2, 3), math.log(8, 2), "
                 "math.exp(99)") == "9 -1 -1 -8 3 32768");
    CHECK(values("math.deg(math.atan2(1, -1)) + 0.01 & -1, math.modf(-1.5)") == "135 -1 -0.5");
    CHECK(values("math.floor()") == "error: bad argument #1 to 'floor' (number expected, got no value)");
}

TEST_CASE("math.random covers its range") {
    CHECK(values("low, high",
                 "low, high = 9, -9 for i = 1, 99 do local n = math.random(-2, 3) "
                 "low, high = min(low, n), max(high, n) end") == "-2 3");
}

TEST_CASE("pcall catches errors across frames, but not a lack of memory") {
    CHECK(values("pcall(function(a) flip() return a, 2 end, 1)") == "true 1 2");
    CHECK(values("select(2, pcall(function() flip() error{code = 5} end)).code, pcall(error, 'plain', 0)") ==
          "5 false plain");
    CHECK(values("pcall(function() local s = 'x' while true do s ..= s end end)") == "error: out of memory");

    RunningCart run(mote_cart("function check()\n  error('no good', 2)\nend\ncheck()"));
    CHECK(report(*run.run_to_end().console.failure()).starts_with("test.cart:6: no good\n"));
}

TEST_CASE("tonumber and coroutine are Lua's") {
    CHECK(values("tonumber' 0x10 ', tonumber'x', tonumber('-zz', 36), tonumber('2', 2)") ==
          "16 [nil] -1295 [nil]");
    CHECK(values("f(1), f(2), select(2, coroutine.running()), (pcall(f))",
                 "f = coroutine.wrap(function(a) return a + coroutine.yield(a * 10) end)") ==
          "10 3 true false");
}

TEST_CASE("require runs a file once, by any of its names") {
    RunningCart run(mote_cart(
        "printh(require'lib.maths'.two) printh(require'lib/maths.lua'.two) printh(require'empty')"));
    run.storage.carts["lib/maths.lua"] = cart_from("lib/maths.lua", "printh(...) return {two = 2}");
    run.storage.carts["empty.lua"] = cart_from("empty.lua", "-- nothing");
    CHECK(run.run_to_end().output == "lib.maths 2 2 true");
}

TEST_CASE("an error in a required file names that file and its line") {
    const auto failure = [](const std::string& module) {
        RunningCart run(mote_cart("require'first'\nrequire'enemy'"));
        run.storage.carts["first.lua"] = cart_from("first.lua", "x = 1\ny = 2\n");
        run.storage.carts["enemy.lua"] = cart_from("enemy.lua", module);
        return report(run.run_to_end().console.failure().value());
    };
    CHECK(failure("\nz = x.y") ==
          "enemy.lua:2: attempt to index global 'x' (a number value)\n    z = x.y\n"
          "  enemy.lua:2: in top-level code\n  test.cart:4: in top-level code\n");
    CHECK(failure("if x then\n\ny = 1").starts_with("enemy.lua:3: 'end' expected (to close 'if' at line 1)"));
    CHECK(failure("require'enemy'").starts_with("enemy.lua:1: 'enemy' requires itself"));
    CHECK(failure("require'gone'").starts_with("enemy.lua:1: there is no 'gone.lua' beside the cart"));
}
