#include "runtime/replay/state_bytes.hpp"

#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// It is in the middle of a print, a sound and a held button, and has a save and a breadcrumb.
struct BusyGame : RunningCart {
    BusyGame() : RunningCart("cartdata'x' dset(1, 2) poke(0, 7) cstore() load('next', 'back', 'p')") {
        storage.carts["next"] =
            p8("menuitem(1, 'item') ?'\\as8cdefg'\n"
               "function _draw() print('\\^d3slow ' .. btnp() .. rnd(), 9, 9) printh(stat(1)) end",
               "next.p8");
        step(9, "left");
    }
};

}  // namespace

TEST_CASE_FIXTURE(BusyGame, "a state that has been through bytes plays on as the console did") {
    Console::Snapshot snapshot;
    console.save(snapshot);
    const std::string bytes = to_bytes(snapshot.state);
    const auto play_on = [&] {
        output.clear();
        step(180, "left");
        return std::tuple(console.picture(), std::vector(console.samples().begin(), console.samples().end()),
                          output);
    };
    const auto unbroken = play_on();
    CHECK(!output.empty());

    snapshot.state = {};
    from_bytes(bytes, snapshot.state);
    CHECK(snapshot.state.game.trail.at(0).cart == snapshot.state.game.first_cart);
    CHECK(snapshot.state.saves.open.size() == 2);
    console.restore(snapshot);
    CHECK((to_bytes(console.state()) == bytes));
    CHECK((play_on() == unbroken));
    CHECK_THROWS_AS(from_bytes(bytes.substr(0, bytes.size() - 1), snapshot.state), std::runtime_error);
}

TEST_CASE_FIXTURE(BusyGame, "carts that the reader has are left out of a state's bytes") {
    KnownCarts known;
    add_carts_of(console.state(), known);
    const std::string bytes = to_bytes(console.state(), known);
    CHECK(bytes.size() + 2 * rom_size < to_bytes(console.state()).size());

    known.push_back(p8(""));
    const auto state = std::make_unique<ConsoleState>();
    from_bytes(bytes, *state, known);
    CHECK(state->running.cart == console.state().running.cart);
    CHECK(state->saves.open == console.state().saves.open);
}
