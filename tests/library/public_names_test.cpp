// What docs/guide/embedding.md promises, through the one header and the one target that it names.
#include <doctest/doctest.h>

#include <mote/mote.hpp>

using namespace mote;

namespace {

std::shared_ptr<const Cart> cart_of(const std::string& code) {
    return std::make_shared<const Cart>(read_cart("game.lua", code, {}));
}

}  // namespace

TEST_CASE("a host gives settings and input, and takes pictures, sound and events") {
    Storage nothing;
    Console console(builtins(), nothing,
                    cart_of("poke(0x5f2d, 1) function _update60() cls(btn() + stat(32)) printh(stat(6)) end"),
                    Settings{.parameter = "hello"});
    console.step(Input{.held = {.pads = Pads{bit(Button::right)}, .mouse = Mouse{.x = 6}}});

    Colours colours;
    to_colours(console.picture(), colours);
    CHECK(colours[screen_side * screen_side - 1] == palette[8]);
    CHECK(console.samples().size() == sample_rate / frames_per_second);
    CHECK(console.events() == std::vector<Event>{{.kind = Event::Kind::output, .data = "hello\n"}});
    CHECK(console.status() == Status::running);
    CHECK(!console.is_stuck());
}

TEST_CASE("a host can go back, start another cart, and report its failure") {
    Storage nothing;
    Console console(builtins(), nothing, cart_of("n = 0 function _update60() n += 1 cls(n) end"));
    console.step();
    const Picture first = console.picture();
    Console::Snapshot snapshot;
    console.save(snapshot);
    console.step();
    CHECK(console.picture() != first);
    console.restore(snapshot);
    CHECK(console.picture() == first);
    CHECK(console.frame() == 1);

    console.reset(cart_of("missing()"));
    console.step();
    const Failure failure = console.failure().value();
    CHECK(report(failure).starts_with("game.lua:1: "));
}

TEST_CASE("a cart that cannot be read throws") {
    CHECK_THROWS_AS(load_cart(MOTE_SOURCE_DIR "/no such.cart"), FileError);
    CHECK_THROWS_AS(cart_of("mote cart 1\n== sprit a ==\n"), CartError);
}

TEST_CASE("a host keeps saves with a SaveWriter, in a store of its own") {
    MemorySaveStore store;
    for (const char* expected : {"0 0\n", "1 2\n"}) {
        Storage nothing;
        SaveReader reader(store, nothing);
        ComposedStorage storage(nothing, reader, nothing);
        Console console(builtins(), storage,
                        cart_of("cartdata'x' printh(dget(0) .. ' ' .. @0) dset(0, 1) poke(0, 2) cstore()"));
        SaveWriter saves(storage, store);
        console.step();
        std::string output;
        for (const Event& event : console.events()) {
            saves.note(event);
            if (event.kind == Event::Kind::output) output += event.data;
        }
        CHECK(output == expected);
    }
}
