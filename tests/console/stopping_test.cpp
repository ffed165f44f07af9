// A frame that is stopped at any instruction goes on as if it had not been.
#include "runtime/platform/files.hpp"
#include "runtime/replay/state_bytes.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// Runs the cart twice, once stopping every few instructions. Gives how often it stopped.
int stops_that_change_nothing(const std::shared_ptr<const Cart>& cart, int frames, int64_t stride) {
    RunningCart whole(cart), broken(cart);
    const KnownCarts known{cart};
    int stops = 0;
    for (int frame = 0; frame < frames; ++frame) {
        // The pause menu opens, and its first item is chosen.
        const Input input = parse_input(frame == 10   ? "pause"
                                        : frame == 16 ? "down"
                                        : frame == 20 ? "x"
                                                      : "-");
        whole.console.step(input);
        bool is_finished = broken.console.step_until(input, {.instructions = stride});
        for (; !is_finished; ++stops)
            is_finished = broken.console.resume({.instructions = stride + stops % 3});
        CAPTURE(frame);
        REQUIRE((to_bytes(broken.console.state(), known) == to_bytes(whole.console.state(), known)));
    }
    return stops;
}

}  // namespace

TEST_CASE("stopping changes nothing in callbacks, coroutines, menu items or frames that overrun") {
    const auto cart = p8(R"(
        menuitem(1, 'more', function() for i = 1, 9 do work += 3000 end end)
        work = 3
        co = cocreate(function() for i = 1, 99 do print(i .. stat(1) .. stat(0)) yield() end end)
        function _init() t = {} end
        function _update60() coresume(co) for i = 1, min(work, 30000) do t[i % 9] = sqrt(i) end end
        function _draw() foreach(t, function(x) pset(x, rnd(9), 7) end) print(stat(1) .. ' ' .. stat(2)) end)");
    CHECK(stops_that_change_nothing(cart, 20, 1) > 300);
    CHECK(stops_that_change_nothing(cart, 50, 101) > 1000);
}

TEST_CASE("stopping changes nothing in a cart that uses all of the console") {
    const std::string text = read_file(MOTE_SOURCE_DIR "/tests/determinism/everything.p8");
    CHECK(stops_that_change_nothing(cart_from("everything.p8", text), 40, 13) > 300);
}

TEST_CASE("a snapshot of a stopped frame goes on from the same instruction") {
    RunningCart run("n = 0 function _update60() for i = 1, 99 do n += 1 end printh(n) end");
    run.step();
    REQUIRE(!run.console.step_until({}, {.instructions = 50}));
    CHECK(run.console.instructions_run() == 50);
    CHECK(run.console.frame() == 1);
    Console::Snapshot snapshot;
    run.console.save(snapshot);
    for (int round = 0; round < 2; ++round) {
        run.console.restore(snapshot);
        CHECK(run.console.resume());
        CHECK(run.console.events().at(0).data == "198\n");
        run.step(3);
    }
}
