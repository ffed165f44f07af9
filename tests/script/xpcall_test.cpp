#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// As values_of, in a Mote cart.
std::string mote_values_of(const std::string& expressions, const std::string& before = "") {
    return output_of(mote_cart(before + "\nlocal values = pack(" + expressions +
                               ")\nfor i = 1, values.n do printh(values[i]) end"));
}

}  // namespace

TEST_CASE("xpcall gives a call's results, or what its handler makes of the error") {
    CHECK(mote_values_of("xpcall(function(a, b) return b, a end, print, 1, 2)") == "true 2 1");
    CHECK(mote_values_of("xpcall(error, function(e) return e[1] + 1, 'lost' end, {4})") == "false 5");
    CHECK(mote_values_of("xpcall(nil, type)") == "false string");
    CHECK(mote_values_of("xpcall(error, function() error('second', 0) end, 'first')") == "false second");
    CHECK(mote_values_of("xpcall(max)").ends_with("to 'xpcall' (function expected, got no value)"));
}

TEST_CASE("xpcall's handler runs where the error happened, and only for its own errors") {
    CHECK(mote_values_of("xpcall(function() fail() end, trace)", "function fail() error('no', 0) end")
              .starts_with("false no stack traceback: \tcart:1: in function 'fail'"));
    CHECK(mote_values_of("xpcall(pcall, type, error, 7)") == "true false 7");
    CHECK(mote_values_of("xpcall(coresume, type, cocreate(error), 7)") == "true false 7");
    CHECK(mote_values_of(
              "xpcall(function() xpcall(error, tostr, 1) error(2) end, function(e) return -e end)") ==
          "false -2");
    CHECK(output_of(mote_cart("xpcall(flip, type) error('bare')")) == "error: bare");
}

TEST_CASE("a cart is suspended in xpcall and in its handler") {
    CHECK(mote_values_of("xpcall(function() flip() return 1 + nil end, slow)",
                         "function slow() for i = 1, 200 do flip() end return flr(t()) end") == "false 6");
    CHECK(mote_values_of("select(2, coresume(c)), coresume(c, 2)",
                         "c = cocreate(function() return xpcall(error, yield, 1) end)") == "1 true false 2");
    RunningCart run(mote_cart("xpcall(error, function() while true do end end)"));
    CHECK(run.step(600).console.status() == Status::running);
}

TEST_CASE("only Mote carts have xpcall, _G and _VERSION") {
    CHECK(mote_values_of("_G == _ENV, _G._G == _G, x, _VERSION", "_G['x'] = 3") == "true true 3 Lua 5.2");
    CHECK(values_of("xpcall, _G, _VERSION") == "[nil] [nil] [nil]");
}
