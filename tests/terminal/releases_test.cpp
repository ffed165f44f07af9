#include "runtime/hosts/terminal/releases.hpp"

#include <doctest/doctest.h>

using namespace mote;

namespace {

constexpr Key jump = letter_key('z');

// The frames in which a button went down and came up, in turn.
using Edges = std::vector<int>;

struct Typist {
    std::multimap<int, Key> strokes;

    Typist& tap(Key key, int frame) {
        strokes.emplace(frame, key);
        return *this;
    }

    // With a delay of half a second, and then 30 repeats a second.
    Typist& hold(Key key, int from, int until) {
        for (int frame = from + 30; frame <= until; frame += 2) tap(key, frame);
        return tap(key, from);
    }

    Edges edges(Key key) const {
        Releases releases;
        Keys keys;
        Edges result;
        for (int frame = 0; frame < 300; ++frame) {
            for (const auto& [time, struck] : strokes)
                if (time == frame) releases.strike({struck});
            for (const KeyEvent& event : releases.next_frame()) keys.handle(event);
            Input input;
            keys.read(input);
            if (input.held.keys[static_cast<size_t>(key)] == (result.size() % 2 == 0))
                result.push_back(frame);
        }
        return result;
    }
};

}  // namespace

TEST_CASE("a tap is a step, or a whole jump") {
    CHECK(Typist().tap(Key::down, 0).edges(Key::down) == Edges{0, 10});
    CHECK(Typist().tap(jump, 0).edges(jump) == Edges{0, 15});
}

TEST_CASE("two quick taps are two presses") {
    CHECK(Typist().tap(Key::down, 0).tap(Key::down, 8).edges(Key::down) == Edges{0, 8, 9, 18});
}

TEST_CASE("quick taps of two keys for one button are two presses of it") {
    const Typist typist = Typist().tap(Key::escape, 0).tap(Key::enter, 4);
    CHECK(typist.edges(Key::escape) == Edges{0, 4});
    CHECK(typist.edges(Key::enter) == Edges{5, 14});
}

TEST_CASE("a key is down while it repeats, and comes up soon after") {
    CHECK(Typist().hold(Key::right, 0, 100).edges(Key::right) == Edges{0, 10, 30, 107});
}

TEST_CASE("a run goes on through jumps, though its key has stopped repeating") {
    Typist typist = Typist().hold(Key::right, 0, 60).tap(jump, 61);
    CHECK(typist.edges(Key::right) == Edges{0, 10, 30, 101});
    CHECK(typist.tap(jump, 98).edges(Key::right).back() == 138);
    CHECK(typist.tap(Key::left, 110).edges(Key::right).back() == 110);
}

TEST_CASE("a tap just before or in a jump steers it, and is still too short for btnp to repeat") {
    CHECK(Typist().tap(Key::right, 0).tap(jump, 5).edges(Key::right) == Edges{0, 28});
    CHECK(Typist().tap(jump, 0).tap(Key::right, 5).edges(Key::right) == Edges{5, 33});
    CHECK(Typist().tap(Key::down, 0).tap(jump, 20).edges(Key::down) == Edges{0, 10});
}

TEST_CASE("a turn ends the direction before it, for that player alone") {
    CHECK(Typist().tap(Key::right, 0).tap(Key::up, 3).edges(Key::right) == Edges{0, 3});
    CHECK(Typist().tap(Key::right, 0).tap(letter_key('e'), 3).edges(Key::right) == Edges{0, 10});
    CHECK(Typist().tap(Key::up, 0).tap(Key::up, 8).tap(Key::left, 8).edges(Key::up) == Edges{0, 8, 9, 10});
}
