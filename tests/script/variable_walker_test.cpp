#include "runtime/inspect/variable_walker.hpp"

#include <algorithm>

#include "tests/support/running_cart.hpp"

namespace mote::test {
namespace {

// The names of the variables that hold this number.
std::vector<uint64_t> holders_of(int number, RunningCart& run) {
    std::vector<uint64_t> names;
    VariableWalker walker;
    for (const auto& variable : walker.walk(run.console.script().heap())) {
        if (variable.is_number && variable.value == Fixed::whole(number).raw) names.push_back(variable.name);
    }
    return names;
}

TEST_CASE("a walk finds each variable once, under a name that lasts") {
    RunningCart run(R"(
        global, loop = 700, {}
        local upvalue = 700
        loop.back, loop.field = loop, 700
        counter = cocreate(function() for n = 701, 800 do yield() end end)
        function _draw() return upvalue end
        function _update60() global += 1 upvalue += 1 loop.field += 1 coresume(counter) end)");
    const auto names = holders_of(701, run.step());
    CHECK(names.size() == 5);  // A loop has a hidden counter as well.
    CHECK(holders_of(702, run.step()) == names);
}

TEST_CASE("a walk sees the locals of a cart's own loop") {
    RunningCart run("local n = 700 while true do n += 1 flip() end");
    CHECK(holders_of(701, run.step()).size() == 1);
}

TEST_CASE("a walk of a huge heap is cut short, after what is near") {
    RunningCart run("near = 700 for i = 1, 15000 do chain = {next = chain} end function _update() end");
    CHECK(holders_of(700, run.step(20)).size() == 1);
    CHECK(VariableWalker().walk(run.console.script().heap()).size() < 20000);
}

}  // namespace
}  // namespace mote::test
