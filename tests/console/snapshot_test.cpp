#include <fstream>
#include <random>

#include "runtime/replay/recording.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// Garbage, a coroutine that outlasts frames, sound, saves, input and a restart.
const std::string busy_cart = R"(
    cartdata'busy' print'\a0'
    things = {}
    worker = cocreate(function()
      while true do for i = 1, 9000 do things[i % 50] = {rnd(), tostr(i)} end yield() end
    end)
    function _update60()
      coresume(worker)
      dset(0, dget(0) + btn())
      for k, v in pairs(things) do poke(0x6000 + k, v[1] * 256) end
      printh(dget(0) .. ' ' .. stat(0))
      if (t() > 0.1) run()
    end
__sfx__
000400201805024150303502c450)";

struct Frame {
    Picture picture;
    std::vector<int16_t> samples;
    std::vector<Event> events;

    bool operator==(const Frame&) const = default;
};

Frame play(Console& console, const Input& input) {
    console.step(input);
    return {console.picture(), {console.samples().begin(), console.samples().end()}, console.events()};
}

Frame play(Console& console) {
    return play(console, parse_input(console.frame() % 7 < 3 ? "x" : "left"));
}

std::string bundled(const std::string& name) {
    std::ifstream file(MOTE_SOURCE_DIR "/carts/" + name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

TEST_CASE("after a snapshot is restored at any frame, the run goes on as it did") {
    constexpr size_t length = 40;
    RunningCart straight(busy_cart);
    std::vector<Frame> expected;
    while (expected.size() < length) expected.push_back(play(straight.console));
    REQUIRE(straight.error() == "");
    REQUIRE(straight.console.state().game.seeds_used > 1);

    RunningCart run(busy_cart);
    std::vector<Console::Snapshot> snapshots(length);
    for (Console::Snapshot& snapshot : snapshots) {
        run.console.save(snapshot);
        play(run.console);
    }
    for (size_t start = length; start-- > 0;) {
        run.console.restore(snapshots[start]);
        size_t frame = start;
        while (frame < std::min(length, start + 12) && play(run.console) == expected[frame]) ++frame;
        CHECK(frame == std::min(length, start + 12));
    }
}

TEST_CASE("property: random play that a snapshot undoes leaves no trace in a bundled game") {
    std::mt19937 dice(1);
    for (const std::string name : {"floe", "forage", "labyrinth", "platformer", "snake"}) {
        CAPTURE(name);
        const auto cart = cart_from(name + ".cart", bundled(name + ".cart"));
        const InputLog inputs = parse_recording(bundled(name + ".input"), name).inputs;
        RunningCart straight(cart), run(cart);
        Console::Snapshot snapshot;
        for (int frame = 0; frame < 400; ++frame) {
            if (dice() % 20 == 0) {
                run.console.save(snapshot);
                const Input stray{{.pads = {static_cast<uint8_t>(dice() % (1 << button_count))}}};
                for (int count = static_cast<int>(dice() % 40); count > 0; --count) run.console.step(stray);
                run.console.restore(snapshot);
            }
            CAPTURE(frame);
            REQUIRE((play(run.console, inputs.at(frame)) == play(straight.console, inputs.at(frame))));
        }
        CHECK(run.error() == "");
        CHECK((run.machine().memory.bytes == straight.machine().memory.bytes));
    }
}
