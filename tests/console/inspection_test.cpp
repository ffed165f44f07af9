#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

Value global(Console& console, const char* name) {
    const Heap heap = console.script().heap();
    return heap.field(heap.globals(), name);
}

}  // namespace

TEST_CASE("coverage counts the lines that hold code, over restarts too") {
    RunningCart run(R"(-- a comment
        function sign(n)
          if n < 0 then
            return -1
          else
            return 1
          end
        end
        for i = 1, 3 do
          sign(i)
        end
        if (stat(6) == '') run'again')");
    CartCoverage coverage;
    run.console.cover(coverage);
    run.step(2);
    auto lines = coverage.begin()->second.by_line();
    lines.erase(lines.upper_bound(12), lines.end());
    CHECK(lines == std::map<int, uint32_t>{{2, 2}, {3, 6}, {4, 0}, {6, 6}, {9, 2}, {10, 6}, {12, 2}});
}

TEST_CASE("stopping when a cart is ready changes nothing that it sees") {
    const std::string code =
        "function _init() x = 1 end function _update() printh(t() .. stat(1) .. btn()) end";
    RunningCart run(code);
    REQUIRE(!run.console.step_until({}, {.after_init = true}));
    CHECK(global(run.console, "x") == Value(1));
    CHECK(run.console.frame() == 0);
    CHECK(run.step(5, "x").output == RunningCart(code).step(5, "x").output);
}

TEST_CASE("a call from outside gives results or a failure, and the cart goes on") {
    RunningCart run(
        "function twice(n) flip() return 2 * n end function spin() while true do end end function _draw() "
        "end");
    run.step();
    const Value four = 4;
    CHECK(std::get<0>(run.console.call(global(run.console, "twice"), {&four, 1})) == std::vector<Value>{8});
    CHECK(std::get<Failure>(run.console.call(global(run.console, "twice"), {})).place.line == 4);
    CHECK(std::get<Failure>(run.console.call(global(run.console, "spin"), {})).message.starts_with("stuck"));
    CHECK(run.step(2).console.status() == Status::running);
}

TEST_CASE("what the host holds stays alive, but is not the cart's memory") {
    const std::string code = "big = {{1, 2}, 'some text'} flip() big = nil printh(stat(0))";
    RunningCart run(code);
    const Value big = global(run.step().console, "big");
    run.console.script().hold({&big, 1});
    CHECK(run.run_to_end().output == output_of(code));
    CHECK(Table(Table(big).get(1)).get(2) == Value(2));
}
