#include "runtime/replay/timeline.hpp"

#include <random>

#include "runtime/replay/recording.hpp"
#include "runtime/replay/time_controls.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// Its picture depends on every input so far.
const std::string scribbler = R"(
    sum = 0
    function _update60()
      sum = (sum * 31 + btn() + rnd(8)) % 8192
      poke(0x6000 + sum, sum)
    end)";

struct Play : RunningCart {
    Timeline timeline{console, Timeline::Keeps::history};

    Play() : RunningCart(scribbler) {}
    explicit Play(const std::string& code) : RunningCart(code) {}

    void hold(const std::string& held, int frames) {
        for (int i = 0; i < frames; ++i) timeline.step(parse_input(held));
    }

    void rewind_to(int64_t frame) {
        while (timeline.frame() > frame) REQUIRE(timeline.rewind());
    }

    // Whether the timeline's inputs lead a fresh console to the same state.
    bool replays() {
        timeline.catch_up();
        RunningCart fresh(console.state().running.cart);
        const InputLog inputs = timeline.inputs();
        while (fresh.console.frame() < timeline.frame()) fresh.console.step(inputs.at(fresh.console.frame()));
        return fresh.console.picture() == timeline.picture() &&
               std::equal(&fresh.console.memory()[0], &fresh.console.memory()[at::upper],
                          &console.memory()[0]);
    }

    std::string script() const { return to_text({.inputs = timeline.inputs()}); }
};

}  // namespace

TEST_CASE_FIXTURE(Play, "rewinding shows the pictures of the past without running the cart") {
    std::vector<Picture> pictures{timeline.picture()};
    for (int i = 0; i < 100; ++i) {
        hold("left", 1);
        pictures.push_back(timeline.picture());
    }
    for (int frame = 98; frame >= 0; frame -= 2) {
        REQUIRE(timeline.rewind());
        REQUIRE(timeline.frame() == frame);
        REQUIRE(timeline.picture() == pictures[frame]);
    }
    CHECK(console.frame() == 100);
    CHECK(!timeline.rewind());
    CHECK(!timeline.step_back());
    hold("left", 7);
    CHECK(timeline.picture() == pictures[7]);
}

TEST_CASE_FIXTURE(Play, "a rewind shows the pause menu where it was open") {
    hold("-", 4);
    hold("pause", 6);
    REQUIRE(console.state().menu.is_open);
    const Picture with_menu = timeline.picture();
    hold("-", 2);
    timeline.rewind();
    CHECK(timeline.picture() == with_menu);
}

TEST_CASE_FIXTURE(Play, "after a rewind, the inputs are those of the play that survives") {
    hold("left", 50);
    rewind_to(20);
    hold("left", 35);
    rewind_to(20);
    hold("left", 10);
    hold("x", 1);
    hold("left", 10);
    CHECK(script() == "0 left\n30 x\n31 left\n");
    CHECK(replays());
}

TEST_CASE_FIXTURE(Play, "the inputs end at the present") {
    hold("left", 10);
    hold("up", 10);
    rewind_to(10);
    CHECK(script() == "0 left\n");
}

TEST_CASE_FIXTURE(Play, "a quick save can be loaded from a future that was abandoned") {
    CHECK(!timeline.quick_load());
    hold("left", 20);
    hold("up", 20);
    timeline.quick_save();
    const Picture saved = timeline.picture();
    hold("up", 5);
    for (int round = 0; round < 2; ++round) {
        if (round == 0) rewind_to(10);
        hold("x", 60);
        REQUIRE(timeline.quick_load());
        CHECK(timeline.picture() == saved);
        CHECK(script() == "0 left\n20 up\n");
        CHECK(replays());
        if (round == 0) hold("up", 6);
    }
}

TEST_CASE_FIXTURE(Play, "after a quick load, the way to the save can still be rewound") {
    hold("left", 40);
    timeline.quick_save();
    hold("up", 40);
    timeline.quick_load();
    rewind_to(10);
    CHECK(replays());
}

TEST_CASE_FIXTURE(Play, "a quick save outlasts the history") {
    hold("left", 5);
    timeline.quick_save();
    hold("up", History::span + 100);
    REQUIRE(timeline.quick_load());
    CHECK(timeline.frame() == 5);
    hold("x", 5);
    rewind_to(5);
    CHECK(!timeline.rewind());
    CHECK(replays());
}

TEST_CASE_FIXTURE(Play, "whatever the moves in time, the inputs lead to the present") {
    std::mt19937 random(1);
    for (int move = 0; move < 600; ++move) {
        const int count = static_cast<int>(random() % 20);
        switch (random() % 8) {
            case 0:
                for (int i = 0; i < count && timeline.rewind(); ++i) timeline.fill_history();
                break;
            case 1: timeline.step_back(); break;
            case 2: timeline.catch_up(count); break;
            case 3: timeline.quick_save(); break;
            case 4: timeline.quick_load(); break;
            default: hold(random() % 3 == 0 ? "x" : "-", count);
        }
        if (move % 7 == 0) REQUIRE(replays());
    }
}

TEST_CASE("a minute of a cart that churns a nearly full heap is kept within the budget") {
    Play play(R"(
        things = {}
        for i = 1, 30000 do things[i] = {i, i, i} end
        function _update60()
          for i = 1, 20 do things[ceil(rnd(#things))] = {btn(), rnd(), 0} end
          poke(0x6000 + rnd(8192), rnd(things)[1])
        end)");
    size_t most_bytes = 0;
    for (int second = 0; second < 75; ++second) {
        play.hold(second % 2 == 0 ? "left" : "x", frames_per_second);
        most_bytes = std::max(most_bytes, play.timeline.history().bytes());
    }
    REQUIRE(play.error() == "");
    REQUIRE(play.console.script().heap().bytes_in_use() > 1900 * 1024);
    CHECK(most_bytes <= History::budget);

    TimeControls time;
    time.is_rewinding = true;
    for (const int second : {74, 70, 48, 16}) {
        while (play.timeline.frame() > int64_t{second} * frames_per_second) time.tick(play.timeline);
        CHECK(play.timeline.history().bytes() <= History::budget);
        CHECK(play.timeline.catch_up(int64_t{2} * frames_per_second));
    }
    CHECK(play.replays());
}

TEST_CASE_FIXTURE(Play, "time can be paused, stepped either way, hurried and rewound") {
    TimeControls time;
    const auto frame_after = [&](int ticks) {
        for (int i = 0; i < ticks; ++i) hold("-", time.tick(timeline));
        return timeline.frame();
    };
    CHECK(frame_after(10) == 10);
    time.is_fast = true;
    CHECK(frame_after(10) == 50);
    time.is_fast = false;
    time.toggle_pause();
    CHECK(frame_after(10) == 50);
    time.step(1);
    CHECK(frame_after(10) == 51);
    time.is_rewinding = true;
    CHECK(frame_after(3) == 46);
    time.is_rewinding = false;
    time.step(-1);
    CHECK(frame_after(10) == 45);
    CHECK(console.frame() == 45);
    time.toggle_pause();
    CHECK(frame_after(10) == 55);
    CHECK(replays());
}

TEST_CASE("a run that nobody records does not grow with its input") {
    const auto changes_kept = [](Timeline::Keeps keeps) {
        RunningCart run(scribbler);
        Timeline timeline(run.console, keeps);
        for (const char* held : {"left", "x", "-"}) timeline.step(parse_input(held));
        return timeline.inputs().changes().size();
    };
    CHECK(changes_kept(Timeline::Keeps::inputs) == 3);
    CHECK(changes_kept(Timeline::Keeps::nothing) == 0);
}
