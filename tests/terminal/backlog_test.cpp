#include "runtime/hosts/terminal/backlog.hpp"

#include <doctest/doctest.h>

using namespace mote;
using namespace std::chrono_literals;

namespace {

struct Outcome {
    int pictures = 0;
    Pacer::Time longest_delay{};
};

// Ten seconds of pictures, over a link that takes whatever is written.
Outcome simulate(int picture_bytes, int bytes_per_second, Pacer::Time round_trip) {
    Backlog backlog;
    backlog.note_answer();
    Outcome outcome;
    std::deque<Pacer::Time> answers;
    Pacer::Time busy_until{};
    for (int frame = 0; frame < 600; ++frame) {
        const Pacer::Time now = frame * Pacer::period;
        for (; !answers.empty() && answers.front() <= now; answers.pop_front()) backlog.note_answer();
        if (!backlog.has_room(now)) continue;
        backlog.note_question(picture_bytes, now);
        busy_until = std::max(busy_until, now) + Pacer::Time(1s) * picture_bytes / bytes_per_second;
        answers.push_back(busy_until + round_trip);
        outcome = {outcome.pictures + 1, std::max(outcome.longest_delay, busy_until - now)};
    }
    return outcome;
}

}  // namespace

TEST_CASE("a link that keeps up gets every picture, even if it is long") {
    CHECK(simulate(100'000, 50'000'000, 1ms).pictures == 600);
    CHECK(simulate(1000, 1'000'000, 150ms).pictures == 600);
}

TEST_CASE("a narrow link is kept busy, and no further behind") {
    const Outcome outcome = simulate(10'000, 100'000, 20ms);
    CHECK(outcome.pictures >= 95);
    CHECK(outcome.longest_delay <= 200ms);
}

TEST_CASE("a terminal that never answers, or loses an answer, is not waited for without end") {
    Backlog backlog;
    backlog.note_question(100'000, 0s);
    CHECK(backlog.has_room(1s));
    backlog.note_answer();
    backlog.note_question(100'000, 1s);
    CHECK(!backlog.has_room(2s));
    CHECK(backlog.has_room(12s));
}
