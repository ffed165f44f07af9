#include <filesystem>

#include "runtime/platform/files.hpp"
#include "runtime/session/run/state_files.hpp"
#include "tests/libretro/support.hpp"

using namespace mote;

namespace {

const std::string walker =
    "cartdata'w' x = 0 function _update60() if btn(1) then x += 1 printh(x) dset(0, x) end end";

const std::string walker_save = "saves/mote/cdata/w.p8d.txt";

// Runs the rest of the test once with state files, and once with snapshots.
void in_both_contexts(FrontEnd& core) {
    SUBCASE("normal") {}
    SUBCASE("same instance") {
        core.state_context = RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE;
    }
}

}  // namespace

TEST_CASE_FIXTURE(Playing, "a state brings back the picture and the sound, whatever came between") {
    in_both_contexts(core);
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
    in_both_contexts(core);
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

TEST_CASE_FIXTURE(Playing, "a state that cannot be loaded is refused with its cause, and the game goes on") {
    load("x = 1");
    const State of_old_cart = save();
    load(walker);
    core.state_context = RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE;
    const State others_snapshot = save();
    core.state_context = RETRO_SAVESTATE_CONTEXT_NORMAL;
    load(walker);
    run(1, pad_right);
    State damaged = save();
    damaged[50'000] ^= 1;
    State cut_off = save().substr(0, 50'000);

    const std::pair<State, const char*> cases[] = {
        {of_old_cart, "the cart has changed"},
        {damaged, "its checksum is wrong"},
        {cut_off, "cut off"},
        {"mote state 99\n", "update Mote"},
        {others_snapshot, "not a state"},
        {"", "not a state"},
        {"RASTATE\1MEM \xff\xff\xff\xff", "cut off"},
        {"#RZIPv\1#aaaabbbbbbbb", "too large"},
        {State("#RZIPv\1#aaaa\1\0\0\0\0\0\0\0\1\0\0\0x", 25), "cannot be unpacked"},
    };
    for (const auto& [state, cause] : cases) {
        CHECK_FALSE(restore(state));
        INFO(core.message);
        CHECK(contains(core.message, cause));
    }
    CHECK_FALSE(save(cut_off));
    run(1, pad_right);
    core.unload();
    CHECK(core.log == "1\n2\n");
}

TEST_CASE_FIXTURE(Playing, "a state outlasts its run, in any context that lets it leave, and packed") {
    for (const auto context : {RETRO_SAVESTATE_CONTEXT_NORMAL, RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_BINARY,
                               RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY, RETRO_SAVESTATE_CONTEXT_UNKNOWN}) {
        core.state_context = context;
        load("n = 0 function _update60() n += 1 cls(n) end");
        run(7);
        const State state = save();
        for (const State& form : {state, pack_state(unpack_state(state))}) {
            REQUIRE(core.load(path("game.p8")));
            REQUIRE(restore(form));
            run(1);
            CHECK(colour(0, 0) == 0xff004d);
        }
    }
    CHECK(core.quirks == 0);
}

TEST_CASE_FIXTURE(Playing, "only what is in use of the buffer is written") {
    in_both_contexts(core);
    load(walker);
    run(1);
    State state(state_size(), '?');
    REQUIRE(save(state));
    CHECK(std::ranges::count(state, '?') > std::ssize(state) * 9 / 10);
}

TEST_CASE_FIXTURE(Playing, "a game that outgrows the buffer has its states packed") {
    for (int i = 0; i < 5; ++i)
        write("part" + std::to_string(i) + ".lua", "--" + std::string(1'000'000, 'a') + "\nreturn 1");
    REQUIRE(
        core.load(write("game.lua", "for i = 0, 4 do require('part'..i) end function _draw() cls(8) end")));
    const size_t size = state_size();
    run(120);
    REQUIRE(colour(0, 0) == 0xff004d);
    const State state = save();
    CHECK(state.size() == size);
    CHECK(unpack_state(state).size() > size);
    CHECK(restore(state));
}

TEST_CASE_FIXTURE(Playing, "a state of this run takes the saves back, and one of another run leaves them") {
    load(walker);
    run(1, pad_right);
    const State early = save();
    run(2, pad_right);
    run(60);
    REQUIRE(read(walker_save).value().starts_with("00030000"));
    REQUIRE(restore(early));
    run(60);
    CHECK(read(walker_save).value().starts_with("00010000"));
    run(4, pad_right);

    load(walker);
    run(1);
    const State before_loading = save();
    REQUIRE(restore(early));
    const State after_loading = save();
    for (const State& state : {before_loading, after_loading}) {
        run(60);
        REQUIRE(restore(state));
    }
    core.unload();
    CHECK(read(walker_save).value().starts_with("00050000"));
}

TEST_CASE_FIXTURE(Playing, "after an old state, a reset or a rewind gets the newer save back") {
    load("cartdata'w' function _update60() if (btn(1)) dset(0, dget(0) + 1)\nend");
    run(1, pad_right);
    const State early = save();
    run(4, pad_right);
    REQUIRE(core.load(path("game.p8")));
    REQUIRE(restore(early));
    SUBCASE("a reset") {
        core.function<void()>("retro_reset")();
        run(2);
        run(1, pad_right);
        core.unload();
        CHECK(read(walker_save).value().starts_with("00060000"));
    }
    SUBCASE("a rewind") {
        const State before = save();
        run(1, pad_right);
        run(60);
        REQUIRE(read(walker_save).value().starts_with("00020000"));
        REQUIRE(restore(before));
        core.unload();
        CHECK(read(walker_save).value().starts_with("00050000"));
    }
}

TEST_CASE_FIXTURE(Playing, "what a game saves while auto-load reads the state is taken back") {
    load("cartdata'w' n = 0 function _update60() n += 1 dset(0, n) end");
    run(100);
    const State state = save();
    REQUIRE(core.load(path("game.p8")));
    SUBCASE("before it is written") {
        run(1);
    }
    SUBCASE("after it is written") {
        run(40);
    }
    REQUIRE(restore(state));
    run(1);
    core.unload();
    CHECK(read(walker_save).value().starts_with("00650000"));
    CHECK(core.message == "");
}

TEST_CASE_FIXTURE(Playing, "a state that was saved as the cart shut down starts the game again") {
    load("function _update60() cls(8) if (btn(1)) extcmd'shutdown'\nend");
    run(2);
    run(1, pad_right);
    REQUIRE(std::exchange(core.has_shut_down, false));
    const State state = save();
    REQUIRE(core.load(path("game.p8")));
    REQUIRE(restore(state));
    run(3);
    CHECK_FALSE(core.has_shut_down);
}

TEST_CASE_FIXTURE(Playing, "the CPU option outlasts a state that was saved with another") {
    load("function _update60() for i = 1, 9000 do end if (btn(1)) printh(stat(1) < 0.05)\nend");
    run(2);
    const State state = save();
    run(1, pad_right);
    run(30);
    core.set_option("mote_cpu", "16");
    run(1);
    REQUIRE(restore(state));
    run(1);
    run(1, pad_right);
    core.unload();
    CHECK(core.log == "false\ntrue\n");
}

TEST_CASE_FIXTURE(Playing, "run-ahead's second instance shows the future, and leaves no trace") {
    load(R"(cartdata'w' n = 0
        function _update60()
            n += 1 cls(n) dset(0, n) printh(n) printh(n, 'log')
            if (n == 104) extcmd'shutdown'
        end)");
    FrontEnd second(write("second.so", read_file(MOTE_CORE, {SIZE_MAX, ""})));
    second.save_folder = path("second");
    second.state_context = core.state_context = RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_BINARY;
    second.wanted_output = 1 | 8;
    REQUIRE(second.load(path("game.p8")));
    std::string lines;
    for (int frame = 1; frame <= 102; ++frame) {
        run(1);
        lines += std::to_string(frame) + "\n";
        if (frame % 50 == 1) {
            const State state = save();
            REQUIRE(second.function<decltype(retro_unserialize)>("retro_unserialize")(state.data(),
                                                                                      state.size()));
            second.run();
        }
        second.run();
        CHECK(second.colour(0) == palette[(frame + 2) % 16]);
    }
    second.unload();
    core.unload();
    CHECK(second.log + second.problems + second.message == "");
    CHECK_FALSE(second.has_shut_down);
    CHECK_FALSE(std::filesystem::exists(path("second")));
    CHECK(core.log == lines);
    CHECK(read(walker_save).value().starts_with("00660000"));
}

TEST_CASE_FIXTURE(Playing, "the size of a state holds still, even with the heap nearly full and churning") {
    in_both_contexts(core);
    // Each call of stat(0) collects all the garbage, so the cart asks only until it is full.
    load(R"(t = {}
        function _update60()
            if (not full and stat(0) > 1800) full = true printh"full"
            for i = 1, 200 do t[full and rnd(#t) \ 1 + 1 or #t + 1] = {i, x = i} end
        end)");
    State state(state_size(), '\0');
    for (int i = 0; i < 12; ++i) {
        run(20);
        CHECK(save(state));
        CHECK(restore(state));
    }
    CHECK(core.problems == "");
    CHECK(state_size() == state.size());
    core.unload();
    CHECK(core.log == "full\n");
}

TEST_CASE_FIXTURE(Playing, "run-ahead prints and saves only what really happened") {
    in_both_contexts(core);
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
    CHECK(read(walker_save).value().starts_with("00030000"));
}

TEST_CASE_FIXTURE(Playing, "after a rewind, repeated frames print nothing and new ones do") {
    in_both_contexts(core);
    load(walker);
    const State start = save();
    run(2, pad_right);
    run(60);
    REQUIRE(restore(start));
    run(3, pad_right);
    core.unload();
    CHECK(core.log == "1\n2\n3\n");
}
