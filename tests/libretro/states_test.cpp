#include "tests/libretro/support.hpp"

using namespace mote;

namespace {

const std::string walker =
    "cartdata'w' x = 0 function _update60() if btn(1) then x += 1 printh(x) dset(0, x) end end";

}  // namespace

TEST_CASE_FIXTURE(Playing, "a state brings back the picture and the sound, whatever came between") {
    for (const char* cart : {"/tests/determinism/everything.p8", "/carts/platformer.cart"}) {
        CAPTURE(cart);
        REQUIRE(core.load(std::string(MOTE_SOURCE_DIR) + cart));
        const auto next_frames = [&] {
            std::vector<std::byte> seen;
            for (int frame = 0; frame < 20; ++frame) {
                run(1, frame < 5 ? pad_right | 1 << RETRO_DEVICE_ID_JOYPAD_A : pad_right);
                seen.insert(seen.end(), core.picture.begin(), core.picture.end());
                const auto sound = std::as_bytes(core.stereo);
                seen.insert(seen.end(), sound.begin(), sound.end());
            }
            return seen;
        };
        for (int round = 0; round < 6; ++round) {
            if (round == 4) run(1, pad_start);
            const State state = save();
            const auto first = next_frames();
            run(40, pad_start);
            if (round % 2 == 1) core.function<void()>("retro_reset")();
            run(round * 10);
            REQUIRE(restore(state));
            CHECK((next_frames() == first));
        }
    }
}

TEST_CASE_FIXTURE(Playing,
                  "a state from before the first frame, or from another cart of the game, can be restored") {
    write("next.p8", p8_text("function _draw() cls(12) end"));
    load("function _draw() cls(8) if (btn(1)) load('next') end");
    const State before = save();
    run(10, pad_right);
    const State later = save();
    REQUIRE(restore(before));
    run(2);
    CHECK(colour(0, 0) == 0xff004d);
    REQUIRE(restore(later));
    run(2);
    CHECK(colour(0, 0) == 0x29adff);
}

TEST_CASE_FIXTURE(Playing, "a state that is foreign, damaged or cut off is refused, and the game goes on") {
    load(walker);
    CHECK((core.quirks & RETRO_SERIALIZATION_QUIRK_SINGLE_SESSION) != 0);
    const State foreign = save();
    load(walker);
    run(1, pad_right);
    State damaged = save();
    damaged[150'000] ^= std::byte{1};
    State cut_off = save();
    cut_off.resize(100'000);

    for (const State& state : {foreign, damaged, cut_off, State(3), State(foreign.size())})
        CHECK_FALSE(restore(state));
    CHECK(contains(core.message, "until the game is closed"));
    CHECK_FALSE(save(cut_off));
    run(1, pad_right);
    core.unload();
    CHECK(core.log == "1\n2\n");
}

TEST_CASE_FIXTURE(Playing, "the size of a state holds still, even with the heap nearly full and churning") {
    // Each call of stat(0) collects all the garbage, so the cart asks only until it is full.
    load(R"(t = {}
        function _update60()
            if (not full and stat(0) > 1800) full = true printh"full"
            for i = 1, 200 do t[full and rnd(#t) \ 1 + 1 or #t + 1] = {i, x = i} end
        end)");
    State state(state_size());
    for (int i = 0; i < 12; ++i) {
        run(20);
        CHECK(save(state));
    }
    CHECK(core.problems == "");
    CHECK(state_size() == state.size());
    core.unload();
    CHECK(core.log == "full\n");
}

TEST_CASE_FIXTURE(Playing, "run-ahead prints and saves only what really happened") {
    load(walker);
    State state = save();
    for (int frame = 0; frame < 60; ++frame) {
        const uint16_t pad = frame == 10 || frame == 29 || frame == 59 ? pad_right : 0;
        run(1, pad);
        REQUIRE(save(state));
        run(3, pad);
        REQUIRE(restore(state));
    }
    core.unload();
    CHECK(core.log == "1\n2\n3\n");
    CHECK(read("saves/mote/cdata/w.p8d.txt").value().starts_with("00030000"));
}

TEST_CASE_FIXTURE(Playing, "after a rewind, repeated frames print nothing and new ones do") {
    load(walker);
    const State start = save();
    run(2, pad_right);
    run(60);
    REQUIRE(restore(start));
    run(3, pad_right);
    core.unload();
    CHECK(core.log == "1\n2\n3\n");
}
