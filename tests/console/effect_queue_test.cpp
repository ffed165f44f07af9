#include "runtime/session/driver.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

struct PrintingPlay {
    Driver driver;

    explicit PrintingPlay(EffectQueue::Repeats repeats = EffectQueue::Repeats::exactly)
        : driver(builtins(), empty_storage(), counter(""),
                 {.keeps = Timeline::Keeps::history, .repeats = repeats}) {}

    static std::shared_ptr<const Cart> counter(const std::string& more) {
        return p8("n = 0 function _update60() n += 1 printh(n) " + more + " end");
    }

    static std::string text_of(const Driver::Effects& effects) {
        std::string text;
        for (const Event& event : effects) text += event.data;
        std::ranges::replace(text, '\n', ' ');
        return text;
    }

    std::string hold(const std::string& held, int frames) {
        std::string text;
        for (int i = 0; i < frames; ++i) text += text_of(driver.step(parse_input(held)));
        return text;
    }

    void go_back_to(int64_t frame) {
        while (driver.timeline().frame() > frame) REQUIRE(driver.timeline().step_back());
    }
};

}  // namespace

TEST_CASE_FIXTURE(PrintingPlay,
                  "after a rewind, frames are repeats until the input differs or the old end is passed") {
    CHECK(hold("left", 5) == "1 2 3 4 5 ");
    go_back_to(2);
    CHECK(hold("left", 4) == "6 ");
    go_back_to(2);
    CHECK(hold("left", 1) == "");
    CHECK(hold("x", 1) == "4 ");
    CHECK(hold("left", 2) == "5 6 ");
}

TEST_CASE_FIXTURE(PrintingPlay, "after a quick load from a play that was abandoned, frames are new") {
    hold("left", 2);
    driver.timeline().quick_save();
    go_back_to(1);
    hold("up", 1);
    hold("-", 3);
    driver.timeline().quick_load();
    CHECK(hold("-", 2) == "3 4 ");
}

TEST_CASE_FIXTURE(PrintingPlay, "frames that are undone before they are final have no effects") {
    driver.hold_effects_for(2);
    CHECK(hold("-", 3) == "1 ");
    Console::Snapshot snapshot;
    driver.console().save(snapshot);
    CHECK(hold("left", 2) == "2 3 ");
    driver.restore(snapshot);
    CHECK(hold("-", 1) == "");
    CHECK(text_of(driver.finish()) == "4 ");
}

TEST_CASE("a replay with edited code gives only the lines that the edit added") {
    PrintingPlay play(EffectQueue::Repeats::with_edits);
    play.hold("left", 3);
    const InputLog inputs = play.driver.timeline().inputs();
    const auto edited = PrintingPlay::counter("if (n > 1) printh('new' .. n)\n");
    CHECK(PrintingPlay::text_of(play.driver.replay_with(edited, inputs, 3)) == "new2 new3 ");
    CHECK(PrintingPlay::text_of(play.driver.replay_with(edited, inputs, 3)) == "");
}

TEST_CASE("a replay that starts a log afresh writes all of the log again") {
    PrintingPlay play(EffectQueue::Repeats::with_edits);
    const auto logging = [](const std::string& title) {
        return p8("printh('" + title + "', 'log', true) function _update60() printh('x', 'log') end");
    };
    play.driver.replay_with(logging("one"), {}, 2);
    CHECK(PrintingPlay::text_of(play.driver.replay_with(logging("two"), {}, 2)) == "two x x ");
}
