#include "runtime/session/driver.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

constexpr ClockTime noon{.date = 1800014400, .utc_offset = 3600};  // On 15 January 2027, in UTC.

// It prints the year, and the local time.
const auto clock_cart = [] {
    return p8("function _update60() printh(stat(80)..' '..stat(93)..':'..stat(94)..':'..stat(95)) end");
};

std::string text_of(const Driver::Effects& effects) {
    return effects.empty() ? "" : effects.front().data;
}

// A state of the clock's cart, two seconds into 2026.
std::shared_ptr<const SavedState> old_state() {
    Driver driver(builtins(), empty_storage(), clock_cart());
    driver.play({}, 120);
    return std::make_shared<const SavedState>(read_state(driver.save_state(), ""));
}

}  // namespace

TEST_CASE("an input sets the cart's clock, which then moves with the frames") {
    Driver driver(builtins(), empty_storage(), clock_cart());
    driver.play({}, 600);
    CHECK(text_of(driver.step(parse_input("clock=1800014400,3600"))) == "2027 13:0:0\n");
    driver.play({}, 660);
    CHECK(text_of(driver.step()) == "2027 13:0:1\n");
    CHECK(text_of(driver.step(parse_input("clock=0"))) == "1970 0:0:0\n");
    for (const char* word : {"clock=", "clock=-1", "clock=253402300800", "clock=1,86401"})
        CHECK_THROWS_AS(parse_input(word), std::invalid_argument);
}

TEST_CASE("with no real time, the clock goes on from a state's") {
    Driver driver(builtins(), empty_storage(), clock_cart());
    driver.load_state(old_state());
    CHECK(text_of(driver.step_live({})) == "2026 0:0:2\n");
}

TEST_CASE("a live play goes on from a state at the real time, and its recording and a rewind repeat that") {
    ClockTime now = noon;
    Driver live(builtins(), empty_storage(), clock_cart(),
                {.keeps = Timeline::Keeps::history,
                 .repeats = EffectQueue::Repeats::exactly,
                 .real_time = [&] { return now; }});
    live.load_state(old_state());
    CHECK(text_of(live.step_live({})) == "2027 13:0:0\n");
    now.date += 1000;
    REQUIRE(live.timeline().step_back());
    CHECK(text_of(live.step_live({})) == "");
    for (int i = 0; i < 59; ++i) live.step_live({});
    CHECK(text_of(live.step_live({})) == "2027 13:0:1\n");

    const Recording recording = parse_recording(to_text(live.recording()), "play");
    Driver replay(builtins(), empty_storage(), clock_cart(), {.real_time = [&] { return now; }});
    replay.load_state(old_state());
    replay.play(recording.inputs, recording.length());
    CHECK(replay.save_state() == live.save_state());
}
