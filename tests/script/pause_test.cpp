// tests/fuzz/programs_test.cpp holds paused runs against unbroken ones, on generated programs.
#include <functional>
#include <set>

#include "tests/support/running_cart.hpp"

using namespace mote;

namespace {

using Stop = Script::Stop;
using Task = Script::Task;

struct StartedScript : Script {
    explicit StartedScript(std::string_view code) : Script({}, 1 << 20) {
        open(builtins().mote);
        start(Task::main, std::get<Value>(compile({code})));
    }

    int global(std::string_view name) const { return heap().field(heap().globals(), name).integer(); }

    // Runs to the end, one instruction at a time.
    Stop step_to_end(const std::function<void()>& at_each_pause) {
        for (;;) {
            const Stop stop = resume(Task::main, 1000, 1).stop;
            if (stop != Stop::paused) return stop;
            at_each_pause();
        }
    }
};

}  // namespace

TEST_CASE("a script pauses after exactly the number of instructions asked for") {
    StartedScript script("n = 1 n = 2 n = 3 n = 4 n = 5");
    const Script::Run run = script.resume(Task::main, 1000, 3);
    CHECK(run.stop == Stop::paused);
    CHECK(run.instructions == 3);
    CHECK(run.cycles == 6);
    CHECK(script.global("n") == 3);

    CHECK(script.resume(Task::main, 994, 0).stop == Stop::paused);
    CHECK(script.global("n") == 3);

    const Script::Run rest = script.resume(Task::main, 994, 100);
    CHECK(rest.stop == Stop::returned);
    CHECK(rest.instructions == 3);
}

TEST_CASE("a pause adds no test of the budget") {
    StartedScript script("n = 1 n = 2 n = 3 while true do end");
    CHECK(script.resume(Task::main, 3, 2).stop == Stop::paused);
    CHECK(script.resume(Task::main, -1).stop == Stop::suspended);
    CHECK(script.global("n") == 3);
}

TEST_CASE("a script pauses inside coroutines, pcall and metamethods, while garbage is collected") {
    StartedScript script(R"(
        local v = setmetatable({}, {__index = function() n = 1 n = 2 return {3} end})
        coresume(cocreate(function() pcall(function() local t = {v.x, unpack{{4}}} n = t[1][1] n = t[2][1] end) end)))");
    const Value collect[] = {std::get<Value>(
        script.compile({"for i = 1, 3000 do local t = {unpack(split'1,2,3,4,5,6,7,8')} end"}))};
    script.hold(collect);
    std::string seen;
    const auto look = [&] {
        if (const char digit = static_cast<char>('0' + script.global("n")); !seen.ends_with(digit))
            seen += digit;
        script.start(Task::side, collect[0]);
        REQUIRE(script.resume(Task::side, 1 << 30).stop == Stop::returned);
    };
    CHECK(script.step_to_end(look) == Stop::returned);
    CHECK(seen == "01234");
}

TEST_CASE("a pause waits for the end of a call that cannot be suspended") {
    StartedScript script("string.gsub('abc', '.', function() n = 1 for i = 1, 9 do end n = 2 end) n = 3");
    std::set<int> seen;
    CHECK(script.step_to_end([&] { seen.insert(script.global("n")); }) == Stop::returned);
    CHECK(seen == std::set{0, 2, 3});
}

TEST_CASE("calls through C nest no deeper for being paused") {
    StartedScript script("v = setmetatable({}, {__index = function(v) return v.x end}) x = v.x");
    CHECK(script.step_to_end([] {}) == Stop::failed);
    CHECK(script.fault(Task::main).message == "C stack overflow");
}

TEST_CASE("a snapshot holds a pause") {
    StartedScript script("coresume(cocreate(function() n = 0 while true do n += 1 end end))");
    script.resume(Task::main, 1000, 50);
    Script::Snapshot snapshot;
    script.save(snapshot);
    script.resume(Task::main, 1000, 400);
    const int later = script.global("n");
    script.restore(snapshot);
    CHECK(script.global("n") == later - 100);
    script.resume(Task::main, 1000, 400);
    CHECK(script.global("n") == later);
}
