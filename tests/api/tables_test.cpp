#include "tests/support/running_cart.hpp"

using namespace mote::test;

TEST_CASE("add appends or inserts, and returns the value") {
    CHECK(values_of("add(l, 3), add(l, 0, 1), add(l, 4, nil), unpack(l)", "l={1,2}") == "3 0 4 0 1 2 3 4");
    CHECK(values_of("unpack(l)", "l={} for i=5,1,-1 do l[i]=i end add(l, 9, 2)") == "1 9 2 3 4 5");
    CHECK(values_of("add(nil, 1)") == "");
    CHECK(values_of("add({})") == "");
}

TEST_CASE("del and deli close the gap, and return nothing when there is nothing to remove") {
    CHECK(values_of("del(l, 2), deli(l, 1), deli(l), unpack(l)", "l={1,2,3,2,5}") == "2 1 5 3 2");
    for (const char* call : {"del({1}, 2)", "del(nil, 1)", "deli({})", "deli({1}, 2)", "deli({1}, nil)"}) {
        CHECK(values_of(call) == "");
    }
    CHECK(values_of("del(l, v()) ~= nil, #l",
                    "m={__eq=function() return true end} "
                    "function v() return setmetatable({}, m) end l={v()}") == "true 0");
}

TEST_CASE("count gives a length or a number of matches") {
    CHECK(values_of("count{1,2,1}, count({1,2,1}, 1), count'abc'") == "3 2");
}

TEST_CASE("all skips nothing when the loop deletes, and sees what it adds") {
    for (const std::string list : {"l={1,2,3,4} ", "l=setmetatable({1,2,3,4}, {}) "}) {
        CHECK(output_of(list + "for v in all(l) do printh(v) del(l, v) end") == "1 2 3 4");
        CHECK(output_of(list + "for v in all(l) do printh(v) if (v==2) add(l, 9)\nend") == "1 2 3 4 9");
        CHECK(output_of(list + "l[2]=nil foreach(l, printh)") == "1 3 4");
    }
    CHECK(output_of("foreach('ab', printh) foreach(nil, printh)") == "a b");
}

TEST_CASE("pairs and ipairs take nil, and honour their metamethods") {
    CHECK(output_of("for k in pairs() do printh(k) end for k in ipairs() do printh(k) end") == "");
    CHECK(output_of("for i, v in ipairs{5, 6, nil, 8} do printh(i .. v) end for i, v in inext, {7} do "
                    "printh(v) end") == "15 26 7");
    CHECK(output_of("for k, v in pairs(setmetatable({}, {__pairs=function() return next, {9} end})) do "
                    "printh(v) end") == "9");
    CHECK(output_of("next({}, 'x')") == "error: invalid key to 'next'");
}

TEST_CASE("select, pack and unpack keep nils") {
    CHECK(values_of("select('#', nil, nil), select(-1, 1, 2), pack(nil, 2).n, unpack({1, nil, 3}, 2, 4)") ==
          "2 2 2 [nil] 3 [nil]");
    CHECK(output_of("unpack()") == "error: bad argument #1 to 'unpack' (table expected, got no value)");
}

TEST_CASE("metatables can be read, bypassed and protected") {
    const std::string setup = "m={__index=function() return 1 end, __len=max} v=setmetatable({}, m)";
    CHECK(values_of("getmetatable(v)==m, v.x, rawget(v, 'x'), rawlen(v), rawequal(v, v)", setup) ==
          "true 1 [nil] 0 true");
    CHECK(output_of(setup + " m.__metatable=5 printh(getmetatable(v)) setmetatable(v, nil)") ==
          "5 error: cannot change a protected metatable");
}

TEST_CASE("a field is found again after its table changes") {
    CHECK(output_of(R"(
        function show(v) printh(v.x) end
        parent = {x=1} child = setmetatable({}, {__index=parent})
        show(child) child.x = 2 show(child) child.x = nil show(child)
        for i = 1, 40 do parent['k' .. i] = i end show(child) show{a=1, b=2, x=3} show{})") ==
          "1 2 1 1 3 [nil]");
}
