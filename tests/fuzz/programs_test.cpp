// A quick run of what the fuzz target `programs` does at length.
#include <doctest/doctest.h>

#include "runtime/vm/step.h"
#include "tests/fuzz/program_generator.hpp"
#include "tests/fuzz/program_runner.hpp"

namespace {

constexpr uint32_t program_count = 200;

std::string program_from(uint32_t seed) {
    return mote::fuzz::generate_program(mote::fuzz::choices_from_seed(seed));
}

}  // namespace

TEST_CASE("property: every fast handler agrees with the plain way on results, cycles and heap size") {
    std::set<int> reached;
    for (uint32_t seed = 0; seed < program_count; ++seed) {
        const std::string program = program_from(seed);
        INFO("seed ", seed, ":", program);
        REQUIRE_NOTHROW(mote::fuzz::compare_fast_with_plain(program, reached));
    }

    // These three are the plain way: nothing is slower for them to be compared with.
    reached.insert({DO_PLAIN, DO_PLAIN_CALL, DO_PLAIN_RETURN});
#define CHECK_REACHED(name) CHECK(reached.contains(DO_##name));
    MOTE_HANDLERS(CHECK_REACHED)
}

TEST_CASE("property: a pause changes no result, cycle, heap size or place of suspension") {
    for (uint32_t seed = 0; seed < program_count; ++seed) {
        const std::string program = program_from(seed);
        INFO("seed ", seed, ":", program);
        REQUIRE_NOTHROW(mote::fuzz::compare_paused_with_unbroken(program));
    }
}

// Generated programs seldom run out of cycles at just this place, with garbage in a register.
TEST_CASE("property: a pause does not change what is alive when the budget runs out as pcall returns") {
    CHECK_NOTHROW(mote::fuzz::compare_paused_with_unbroken(R"(
        local function copy(t) local a, b = t, t return 1 + #t end
        for i = 1, 2000 do
          local ok = pcall(copy, {i})
          local a, b, c, d, e, f = 1, 2, 3, 4, 5, 6
        end)"));
}
