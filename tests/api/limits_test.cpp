// No call is long without being charged for, and a cart cannot send out without end.
#include <algorithm>

#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// What `work` costs after `before`, in a Mote cart with those `assets`.
int cycles_of(const std::string& work, const std::string& before = "", const std::string& assets = "") {
    const auto used = [&](const std::string& code) {
        RunningCart run(mote_cart(before + "\nflip()\n" + code + "\n" + assets));
        REQUIRE(run.run_to_end().error() == "");
        return run.console.state().loop.used;
    };
    return static_cast<int>(used(work) - used(""));
}

int count_of(const RunningCart& run, Event::Kind kind) {
    return static_cast<int>(std::ranges::count(run.events, kind, &Event::kind));
}

}  // namespace

TEST_CASE("comparing long strings is charged by their length") {
    const std::string before = "a, b = ('x'):rep(32000), ('x'):rep(32000) list, set = {a}, {[a] = 1}";
    for (const char* work :
         {"x = a == b", "x = a < b", "x = set[b]", "set[b] = 2", "rawequal(a, b)", "rawget(set, b)",
          "rawset(set, b, 2)", "next(set, b)", "count(list, b)", "del(list, b)"}) {
        CAPTURE(work);
        CHECK(cycles_of(work, before) >= 32000 / 64);
    }
}

TEST_CASE("a key that makes a large table count itself again pays for that") {
    const std::string full = "t = {} for i = 1, 4096 do t[-i] = 1 end t[-1] = nil";
    CHECK(cycles_of("t.new = 1", full) >= 1024);
    CHECK(cycles_of("t.new = 1", "t = {}") < 16);
}

TEST_CASE("a long chain of __index or __newindex is charged by its links") {
    const std::string chain =
        "t = {} for i = 1, 90 do t = setmetatable({}, {__index = t, __newindex = t}) end";
    CHECK(cycles_of("x = t.missing", chain) > 80);
    CHECK(cycles_of("t.missing = 1", chain) > 80);
}

TEST_CASE("errors, sorting, patterns and sounds in print are charged by their size") {
    CHECK(cycles_of("pcall(setmetatable)") >= 1024);
    CHECK(cycles_of("table.sort(t)", "t = {} for i = 1, 2000 do t[i] = rnd() end") > 2000 * 11);
    CHECK(cycles_of("s:find('.-.-b')", "s = ('a'):rep(100)") > 100 * 100 * 100 / 6);
    CHECK(cycles_of("s = ('ab'):rep(16000)") >= 32000 / 16);
    CHECK(cycles_of("print(s)", "s = '\\a' .. ('c'):rep(32000)") > 32000 / 2);
}

TEST_CASE("looking through thousands of names is charged") {
    std::string assets;
    for (int i = 0; i < 1024; ++i) {
        const std::string number = std::to_string(i);
        assets += "== sprite s" + number + " ==\n1\n== sound n" + number + " ==\nc4\n";
    }
    assets += "== map m a=s0 ==\na\n";
    const auto cost = [&](const std::string& work) { return cycles_of(work, "", assets); };
    CHECK(cost("sprsize('s1023')") - cost("sprsize('s0')") == 31);
    CHECK(cost("sfx('n1023')") - cost("sfx('n0')") == 31);
    CHECK(cost("maphit('m', 0, 0, 0, 0, 's1023')") > 32);
    CHECK(cost("pcall(sprsize, 'x')") > 1024 * 256);
    CHECK(cost("pcall(sfx, 'x')") > 1024 * 256);
}

TEST_CASE("printh writes 64 files, as often as it likes") {
    RunningCart run(
        "for i = 1, 64 do printh('a', i) printh('b', i, true) end printh('c', 1) printh('d', 65)");
    CHECK(run.run_to_end().error() == "printh has written too many files: the limit is 64");
    CHECK(count_of(run, Event::Kind::append) == 65);
}

TEST_CASE("captures stop at their limit, which a restart does not lift") {
    RunningCart run("extcmd('video', 16) run()");
    CHECK(run.run_to_end(5000).error().starts_with("too many captures: the limit is 4096"));
    CHECK(count_of(run, Event::Kind::save_video) == 64);
    CHECK(run.events[0].scale == 4);
}

TEST_CASE("stat(0) collects a large heap less often, but only if the cart keeps asking") {
    // In each update, how many of 20 calls freed the table that was made just before.
    const auto counts_with = [](const std::string& strings) {
        RunningCart run(mote_cart("keep = {} for i = 1, " + strings + R"( do keep[i] = ('a'):rep(30000) end
            function _update60()
              local count = 0
              for i = 1, 20 do
                local before = stat(99)
                spare = {} spare = nil
                if (stat(0) <= before) count += 1
              end
              printh(count)
            end)"));
        return run.step(60).output;
    };
    CHECK(counts_with("1").ends_with("16 16 16 16"));
    const std::string large = counts_with("64");
    CHECK(large.find("16 16") != std::string::npos);
    CHECK(large.find(" 2 2 2", large.size() - 16) != std::string::npos);
}

TEST_CASE("the host is given only a frame's last title and clipboard") {
    RunningCart run("for i = 1, 99 do extcmd('set_title', i) printh(i, '@clip') end");
    REQUIRE(run.run_to_end().events.size() == 2);
    CHECK(run.events[0].data == "99");
    CHECK(run.events[1].data == "99");
}

TEST_CASE("a call that comes to nothing is charged for too") {
    for (const char* call : {"pcall(costatus)", "pcall(string.rep)", "pcall(xpcall)", "pcall(error, 1, {})",
                             "export'a.exe'", "import'-l'", "save'@clip'"}) {
        CAPTURE(call);
        CHECK(cycles_of(call) > 1024);
    }
}
