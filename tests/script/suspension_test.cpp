#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// Takes several frames' worth of cycles, and gives its argument back.
const std::string slow = "function slow(v) for i=1,20 do for j=1,20000 do end end return v end\n";

}  // namespace

TEST_CASE("a cart is suspended and goes on inside any kind of call") {
    CHECK(values_of("v.key, #v, v + 1, v .. 'x', v(5), v < v, tostr(v)", slow + R"(
        local function gives(x) return function() return slow(x) end end
        v = setmetatable({}, {__index=gives(1), __len=gives(2), __add=gives(3), __concat=gives(4),
                              __call=gives(5), __lt=gives(true), __tostring=gives'six'}))") ==
          "1 2 3 4 5 true six");
    CHECK(output_of(slow + "foreach({1, 2}, function(v) printh(slow(v)) end)") == "1 2");
    CHECK(output_of(slow + "for v in function(_, v) if (not v) return slow(8)\nend do printh(v) end") == "8");
}

TEST_CASE("the resumer of a coroutine does not see the machine being suspended") {
    CHECK(values_of("coresume(outer, 1)", slow + R"(
        inner = cocreate(function(a) flip() yield(slow(a), 2) end)
        outer = cocreate(function(a) return coresume(inner, a) end))") == "true true 1 2");
}

TEST_CASE("a builtin can be a coroutine's body or a metamethod, even one that suspends") {
    CHECK(values_of("coresume(cocreate(max), 3, 4)") == "true 4");
    CHECK(values_of("coresume(cocreate(flip)), t()") == "true 0.0667");
    CHECK(values_of("coresume(cocreate(tostr), setmetatable({}, {__tostring=function() return 'v' end}))") ==
          "true v");
    CHECK(values_of("setmetatable({4}, {__call=unpack})()") == "4");
}

TEST_CASE("results that vary in number survive a suspension") {
    CHECK(values_of("select('#', peek(0, 30000)), select('#', unpack({}, 1, 32000))",
                    "for i=1,9 do peek(0, 30000) end") == "30000 32000");
}

TEST_CASE("coresume catches errors, and says what state a coroutine is in") {
    CHECK(values_of("coresume(c), costatus(c), coresume(c)", "c = cocreate(function() assert(false) end)") ==
          "false dead false corolib: cannot resume dead coroutine");
    CHECK(values_of("coresume(c)", "c = cocreate(function() return costatus(c), coresume(c) end)") ==
          "true running false cannot resume non-suspended coroutine");
    CHECK(values_of("trace(c)",
                    "function wait() yield() end\nc = cocreate(function() wait() end) coresume(c)") ==
          "stack traceback: \tcart:1: in function 'wait' \tcart:2: in function");
}

TEST_CASE("no endless loop keeps a frame from ending") {
    for (const char* loop :
         {"while true do end", "::a:: goto a", "repeat until false", "for i=1,1,0 do end",
          "for v in max do end", "function f() return f() end f()",
          "coresume(cocreate(function() while true do end end))",
          "local a, b = 'x', 'y' repeat local c = a f = function() return c end until a > b"}) {
        CAPTURE(loop);
        RunningCart run(loop);
        CHECK(run.step(4).console.status() == Status::running);
    }
}

TEST_CASE("endless recursion and endless allocation stop the cart") {
    for (const char* code :
         {"function f() f() end f()", "s='x' while true do s..=s end", "l={} while true do l={l} end",
          "l={} for i=0,32767,0x.001 do l[i]=i end", "function f(...) f(1, ...) end f()",
          "s='x' for i=1,20 do s..=s end l={} for i=1,99 do l[i]=split(s,30000) end",
          "coresume(cocreate(function() l={} while true do l={l} end end))"}) {
        CAPTURE(code);
        CHECK(output_of(code) == "error: out of memory");
    }
    CHECK(output_of("v=setmetatable({}, {__index=function(v) return v.x end}) x=v.x") ==
          "error: C stack overflow");
    CHECK(output_of("function f() assert(coresume(cocreate(f))) end f()").starts_with("error: "));
    CHECK(output_of("x=" + std::string(300, '(')).starts_with("error: too many C levels"));
}

TEST_CASE("memory is counted at the console's sizes, and garbage does not count") {
    const auto bytes = [](const std::string& value) {
        return values_of("(stat(0) - before) * 1024", "x=0 before=0 before=stat(0) x=" + value);
    };
    CHECK(bytes("{}") == "32");
    CHECK(bytes("{1, 2, 3, 4}") == "64");
    CHECK(bytes("{[100]=1, [200]=2}") == "72");
    CHECK(bytes("chr(1, 2, 3)") == "20");
    CHECK(output_of("for i=1,30000 do local garbage={1,2,3,4,5,6,7,8,9,10,11,12} end printh'fits'") ==
          "fits");
}

TEST_CASE("what a cart sees of its objects does not depend on addresses or on collection") {
    const std::string code = R"(
        keys = {} for i = 1, 20 do keys[{}] = i keys[function() return i end] = -i end keys[max] = 0
        for k, v in pairs(keys) do printh(v .. tostring(k)) end)";
    RunningCart first(code);
    RunningCart second(code);
    CHECK(first.run_to_end().output == second.run_to_end().output);
    CHECK(values_of("a == f()", "function f() return function() end end a = f() stat(0)") == "true");
}

TEST_CASE("instructions cost the console's cycles") {
    const auto cycles = [](const std::string& body) {
        const auto used = [](const std::string& code) {
            RunningCart run("local x, y = 3, 4 for i=1,100 do " + code + " end");
            return run.run_to_end().console.state().loop.used;
        };
        return (used(body) - used("")) / 100;
    };
    CHECK(cycles("x = y") == 1);
    CHECK(cycles("x += y") == 1);
    CHECK(cycles("x = y * 2 + 3 * 4") == 3);
    CHECK(cycles("g = x") == 2);
    CHECK(cycles("x = sqrt(y)") == 2 + 1 + 2 + 28 + 1);
}
