#include "runtime/session/pacer.hpp"

#include <doctest/doctest.h>

#include <map>
#include <random>

using namespace mote;
using namespace std::chrono_literals;

namespace {

struct Minute {
    int frames = 0;
    int unseen_frames = 0;
    std::map<int, int> holds;  // How many pictures stayed up for each number of refreshes, or milliseconds.
};

// A minute of the window's loop on an imagined host. `hertz` is 0 for a display that is never waited for.
Minute simulate(double hertz, Pacer::Time work = 2ms) {
    std::mt19937 random(1);
    const auto jitter = [&] { return Pacer::Time(random() % 1'500'000); };
    const Pacer::Time unit(hertz > 0 ? static_cast<int64_t>(1e9 / hertz) : 1'000'000);

    Pacer::Time now{};
    Pacer pacer(now);
    Minute minute;
    int64_t last_shown = 0;
    while (now < 70s) {
        const int frames = pacer.frames_due(now);
        if (frames == 0) {
            now = pacer.next_frame() + jitter();
            continue;
        }
        now += work;
        const int64_t shown = now / unit + 1;
        if (hertz > 0) now = shown * unit + jitter();
        if (now > 10s) {  // By now it has settled.
            minute.frames += frames;
            minute.unseen_frames += frames - 1;
            ++minute.holds[static_cast<int>(shown - last_shown)];
        }
        last_shown = shown;
    }
    return minute;
}

}  // namespace

TEST_CASE("a display near 60 Hz gets exactly one frame for each refresh") {
    for (const double hertz : {59.6, 59.94, 60.0, 60.05, 60.4}) {
        CAPTURE(hertz);
        const Minute minute = simulate(hertz);
        CHECK(minute.unseen_frames == 0);
        CHECK(minute.holds == std::map<int, int>{{1, minute.frames}});
    }
}

TEST_CASE("a 144 Hz display shows 60 frames a second, each for two or three refreshes") {
    const Minute minute = simulate(144);
    CHECK(std::abs(minute.frames - 3600) <= 1);
    CHECK(minute.holds.at(2) + minute.holds.at(3) == minute.frames);
}

TEST_CASE("without vsync, frames come a sixtieth of a second apart") {
    for (const Pacer::Time work : {0ms, 10ms}) {
        const Minute minute = simulate(0, work);
        CHECK(std::abs(minute.frames - 3600) <= 1);
        CHECK(minute.holds.begin()->first >= 15);
        CHECK(minute.holds.rbegin()->first <= 19);
    }
}

TEST_CASE("other displays keep the game within 1% of its speed") {
    for (const double hertz : {30.0, 50.0, 75.0, 120.0, 165.0, 240.0}) {
        CAPTURE(hertz);
        CHECK(std::abs(simulate(hertz).frames - 3600) <= 36);
    }
}

TEST_CASE("a short stall is made up, and a long one is not") {
    Pacer pacer(0s);
    CHECK(pacer.frames_due(0s) == 1);
    CHECK(pacer.frames_due(1ms) == 0);
    CHECK(pacer.frames_due(50ms) == 3);
    CHECK(pacer.frames_due(5s) == 1);
    CHECK(pacer.next_frame() == 5s + Pacer::period);
}
