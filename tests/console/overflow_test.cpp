#include "runtime/replay/state_file.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// The line and the operation at which a cart is stopped.
std::string overflow_in(RunningCart& run) {
    run.console.script().trap_overflow();
    std::string message = run.run_to_end(60).error();
    if (!message.starts_with("overflow: ")) return message;
    return std::to_string(run.console.failure()->place.line) + ": " +
           message.substr(10, message.find(" is ") - 10);
}

std::string overflow_in(const std::string& code) {
    RunningCart run(mote_cart(code));
    return overflow_in(run);
}

}  // namespace

TEST_CASE("the trap stops each operator that leaves the range, and shows its operands") {
    const std::string start = "local big, least, half = 30000, -32768, 0.5\nx = ";
    CHECK(overflow_in(start + "big + big") == "4: 30000 + 30000");
    CHECK(overflow_in(start + "least - half") == "4: -32768 - 0.5");
    CHECK(overflow_in(start + "2 * big") == "4: 2 * 30000");
    CHECK(overflow_in(start + "big / half") == "4: 30000 / 0.5");
    CHECK(overflow_in(start + "least \\ -1") == "4: -32768 \\ -1");
    CHECK(overflow_in(start + "half ^ -15") == "4: 0.5 ^ -15");
    CHECK(overflow_in(start + "big ^ 1.5") == "4: 30000 ^ 1.5");
    CHECK(overflow_in(start + "-least") == "4: -(-32768)");
    CHECK(overflow_in(start + "big x *= '2'") == "4: 30000 * 2");
    CHECK(overflow_in(start + "big / 0 + 1") == "4: 32767.9999 + 1");
    CHECK(overflow_in(start + "big / 0x.0001") == "4: 30000 / (1/65536)");
}

TEST_CASE("the trap lets pass what fits, and what wraps on purpose") {
    CHECK(overflow_in(R"(
        local one, two, least = 1, 2, -32768
        x = {32766 + one, least + one - one, least / one, (-two) ^ 15, 181 ^ two, two ^ 14.9, two ^ -20}
        x = {one / 0, one \ 0, (one - 1) ^ -1, one << 15, 0xffff, -0x8000, 40000, abs(least)}
        for i = 32766, 32767 do end)") == "");
}

TEST_CASE("an overflow among constants is trapped when it is reached") {
    CHECK(overflow_in("if x then x = 200 * 200 end\nlocal y = x and 2 ^ 15") == "");
    CHECK(overflow_in("x = 1\nif x then x = 200 * 200 / 4 end") == "4: 200 * 200");
    CHECK(overflow_in("function f()\nreturn 1, 2 ^ 15 end f()") == "4: 2 ^ 15");
}

TEST_CASE("a cart cannot catch an overflow") {
    const std::string start = "function f() local n = 200\nreturn n * n end\n";
    for (const char* call : {"pcall(f)", "xpcall(f, max)", "coresume(cocreate(f))",
                             "pcall(string.gsub, 'a', 'a', f) while true do end"}) {
        CAPTURE(call);
        CHECK(overflow_in(start + call) == "4: 200 * 200");
    }
    RunningCart run(mote_cart(start + "coresume(cocreate(f))"));
    overflow_in(run);
    REQUIRE(run.console.failure()->traceback.size() == 2);
    CHECK(run.console.failure()->traceback[0].locals.at(0).text == "200");
}

TEST_CASE("the trap holds in modules, in a loaded cart and after a state") {
    RunningCart module(mote_cart("require 'm'"));
    module.storage.carts["m.lua"] = cart_from("m.lua", "x = 200\nx *= x");
    CHECK(overflow_in(module) == "2: 200 * 200");

    RunningCart loader(p8("load('next.p8')"));
    loader.storage.carts["next.p8"] = p8("x = 200 x *= x", "next.p8");
    CHECK(overflow_in(loader) == "4: 200 * 200");

    const auto cart = p8("function _update60() if t() > 0.5 then x = 200 * 200 end end");
    RunningCart untrapped(cart), trapped(cart);
    trapped.console.script().trap_overflow();
    load_state(trapped.console, read_state(save_state(untrapped.step(5).console)));
    CHECK(overflow_in(trapped) == "4: 200 * 200");
}

TEST_CASE("the trap changes nothing in a cart that does not overflow") {
    const std::string code = "x = 0 while true do x = (x * 3 + 1) % 1000 - -x / 8 \\ 2 ^ 2 pset(x, x, x) end";
    RunningCart plain(code), trapped(code);
    trapped.console.script().trap_overflow();
    CHECK(save_state(plain.step(9).console) == save_state(trapped.step(9).console));
}
