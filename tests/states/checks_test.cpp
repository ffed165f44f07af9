// A state whose checksum is right may still be forged. Each group of its fields is checked as it is read.
#include <functional>

#include "runtime/replay/state_checks.hpp"
#include "runtime/replay/state_file.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

using State = ConsoleState;

// A real state that has some of everything.
struct RealState : RunningCart {
    RealState()
        : RunningCart(mote_cart("cartdata'x' dset(0, 1) cstore(0, 0, 4) extcmd'label' require'm' music'd'\n"
                                "print('\\^d9ab')\n"
                                "== sprite a ==\n12\n34\n== map b a=a ==\na.\n== sound c ==\nc4\n"
                                "== music d ==\nc\n")) {
        storage.carts["m.lua"] = cart_from("m.lua", "x = 1");
        REQUIRE(step(4).error() == "");
        REQUIRE(console.state().running.waiting_prints[0]);
        REQUIRE(refusal([](State&) {}) == "");
    }

    std::string refusal(const std::function<void(State&)>& forge) const {
        State state = console.state();
        forge(state);
        try {
            check_state(state);
            return "";
        } catch (const BadData& error) {
            return error.what();
        }
    }

    void refuses(const std::string& cause, const std::vector<std::function<void(State&)>>& forgeries) const {
        for (size_t i = 0; i < forgeries.size(); ++i) {
            CAPTURE(i);
            CHECK(refusal(forgeries[i]) == cause);
        }
    }
};

// Makes the cart anew, in the least obvious place that a state can have one.
std::function<void(State&)> with_cart(const std::function<void(Cart&)>& forge) {
    return [forge](State& state) {
        Cart cart = *state.running.cart;
        forge(cart);
        state.saves.open.begin()->second.id.game = std::make_shared<const Cart>(std::move(cart));
    };
}

std::function<void(State&)> with_save(const std::function<void(Save&)>& forge) {
    return [forge](State& state) {
        auto& save = state.saves.open.begin()->second.save;
        Save forged = *save;
        forge(forged);
        save = std::make_shared<const Save>(std::move(forged));
    };
}

std::function<void(State&)> with_save_named(const std::string& name) {
    return [name](State& state) {
        OpenSave& open = state.saves.open[name] = state.saves.open.at("cdata/x.p8d.txt");
        open.id.name = name;
    };
}

}  // namespace

TEST_CASE_FIXTURE(RealState, "a state is checked as it is read") {
    std::string plain = save_state(console);
    plain[plain.find("tline_bits") + 10] |= 2 * 32;  // The lowest bit of a number is its sign.
    seal_state(plain);
    CHECK_THROWS_WITH_AS(read_state(plain), "the state is damaged: tline has an impossible scale",
                         StateError);
}

TEST_CASE_FIXTURE(RealState, "a state's clock and main loop are checked") {
    refuses("its clock is impossible",
            {[](State& s) { s.frame = -1; }, [](State& s) { s.frame = INT64_MAX; },
             [](State& s) { s.settings.date = INT64_MAX; }, [](State& s) { s.game.launches = 0; }});
    refuses("the main loop is in an impossible state",
            {[](State& s) { s.loop.pace.fps = 0; }, [](State& s) { s.loop.stage = Loop::Stage{6}; },
             [](State& s) { s.loop.time = INT32_MAX; }, [](State& s) { s.loop.collections = -1; },
             [](State& s) { s.loop.frames_to_wait = INT32_MIN; }, [](State& s) { s.loop.used = INT64_MAX; }});
}

TEST_CASE_FIXTURE(RealState, "a state of a play that has lasted for months is not refused") {
    constexpr int half_a_year = 183 * 24 * 60 * 60 * frames_per_second;
    CHECK(refusal([&](State& s) {
              s.frame = s.cpu.flips = s.loop.time = s.loop.updates = s.game.launches = half_a_year;
              s.loop.frames_since_flip = half_a_year;
              s.loop.used = s.loop.system_used = most_cycles_counted;
          }) == "");
}

TEST_CASE_FIXTURE(RealState, "a state's menu, input and output are checked") {
    refuses("the pause menu is in an impossible state",
            {[](State& s) { s.menu.selected = -1; }, [](State& s) { s.menu.calling_slot = 6; }});
    refuses("its input is impossible",
            {[](State& s) { s.input.devkit.dropped_file = {std::make_shared<const std::string>("a"), 2}; },
             [](State& s) { s.input.devkit.coming_motion.wheel = INT32_MAX; }});
    refuses("its counts of output are impossible",
            {[](State& s) { s.output.bytes = -1; }, [](State& s) { s.output.captures = -1; }});
    refuses("there are too many things", {[](State& s) { s.output.files.resize(9999); }});
}

TEST_CASE_FIXTURE(RealState, "a state's sound is checked") {
    refuses(
        "the sound hardware is in an impossible state",
        {[](State& s) { s.machine.audio.channels[3].sfx.speed = 0; },
         [](State& s) { s.machine.audio.channels[0].music.sound = 65; },
         [](State& s) { s.machine.audio.channels[0].music.cursor.ticks = -1; },
         [](State& s) { s.machine.audio.channels[1].synth.newest = 4; },
         [](State& s) { s.machine.audio.channels[1].synth.tone.filters.detune = 3; },
         [](State& s) { s.machine.audio.channels[1].synth.tone.table = 64; },
         [](State& s) { s.machine.audio.music.leader = 4; }, [](State& s) { s.machine.audio.music.song = 1; },
         [](State& s) { s.machine.audio.samples[0].sample = 0; },
         [](State& s) { s.machine.audio.pcm.first = 4096; },
         [](State& s) { s.machine.audio.delivered = 184; }});
}

TEST_CASE_FIXTURE(RealState, "a state's running cart, with its maps and its waiting print, is checked") {
    refuses("the running cart is in an impossible state",
            {[](State& s) { s.running.status = Status::failed; },
             [](State& s) { s.running.label = std::make_shared<const std::string>(99999, '\0'); }});
    refuses(
        "it holds an impossible map",
        {[](State& s) { s.running.maps.clear(); }, [](State& s) { s.running.maps[0].name = "z"; },
         [](State& s) { s.running.maps[0].cells[1] = 1; }, [](State& s) { s.running.maps[0].cells[1] = -2; },
         [](State& s) { s.running.maps[0].width = 3; }});
    refuses("a waiting print is in an impossible state",
            {[](State& s) { s.running.waiting_prints[0]->job.home.x = INT32_MAX; },
             [](State& s) { s.running.waiting_prints[0]->job.width = -1; },
             [](State& s) { s.running.waiting_prints[0]->job.repeats = INT32_MAX; }});
}

TEST_CASE("a print cannot walk its home out of the range that a state allows") {
    RunningCart run(R"(
        poke(0x5600, 255, 255, 8)
        local text = "\^g\*za\^h"
        for i = 1, 13 do text ..= text end
        print("\014\^w" .. text .. "\^9.", 0, 0))");
    for (int frame = 0; frame < 150; ++frame) REQUIRE_NOTHROW(check_state(run.step().console.state()));
    CHECK(run.console.state().running.waiting_prints[0].value().job.extent.x > 1 << 24);
}

TEST_CASE_FIXTURE(RealState, "every cart that a state carries is checked") {
    refuses("there is no cart",
            {[](State& s) { s.running.cart.reset(); }, [](State& s) { s.game.next.emplace(); },
             [](State& s) { s.game.trail.emplace_back(); }, [](State& s) { s.running.modules[0].reset(); },
             [](State& s) { s.saves.open.begin()->second.id.game.reset(); }});
    refuses("a module is there twice", {[](State& s) { s.running.modules.push_back(s.running.modules[0]); }});
    refuses("it holds an impossible cart",
            {with_cart([](Cart& c) { c.cpu = 65; }), with_cart([](Cart& c) { c.path.push_back('\0'); }),
             with_cart([](Cart& c) { c.label.emplace().back() = 32; }),
             with_cart([](Cart& c) { c.source.line_ranges[0].origin.line = INT32_MAX; }),
             with_cart([](Cart& c) { c.assets.songs[0].name.resize(129); })});
    refuses("it holds an impossible sprite",
            {with_cart([](Cart& c) { c.assets.sprites[0].frames.clear(); }),
             with_cart([](Cart& c) { c.assets.sprites[0].frames[0].height = 3; }),
             with_cart([](Cart& c) { c.assets.sprites[0].frames[0].pixels[3] = 16; })});
    refuses("it holds an impossible map", {with_cart([](Cart& c) { c.assets.sprites.clear(); })});
    refuses("it holds an impossible sound, song or sample",
            {with_cart([](Cart& c) { c.assets.sounds[0].loop_end = INT32_MAX; }),
             with_cart([](Cart& c) { c.assets.songs[0].patterns[0].sounds[3] = 1; })});
}

TEST_CASE_FIXTURE(RealState, "no save of a state can lead out of the save folder, or be of the wrong shape") {
    CHECK(refusal(with_save_named("cdata/Other-2.p8d.txt")) == "");
    refuses("a save has an impossible name",
            {with_save_named("../x.p8d.txt"), with_save_named("cdata/../../x.p8d.txt"),
             with_save_named("cdata/..\\x.p8d.txt"), with_save_named("cdata/x.lua"), with_save_named("/x"),
             with_save_named(""), [](State& s) { s.saves.cartdata_id = "../x"; },
             [](State& s) { s.saves.open.begin()->second.id.name = "cstore/"; }});
    refuses(
        "it holds an impossible save",
        {[](State& s) { s.saves.open.begin()->second.save.reset(); },
         with_save([](Save& save) { save.bytes += 'x'; }), with_save([](Save& save) { save.marks.clear(); }),
         with_save([](Save& save) { save.marks[0] = Save::Mark::continues_range; }),
         with_cart([](Cart& c) { c.path = "../other/game.cart"; })});
}

TEST_CASE_FIXTURE(RealState, "painted frames, the ticks of frames and saved values must be possible") {
    const auto painted = [](FrameId id, const Bitmap& bitmap) {
        return [=](State& s) { s.running.painted.add(id, bitmap); };
    };
    const Bitmap fitting{2, 2, {1, 2, 3, 4}};
    CHECK(refusal(painted({0, 0}, fitting)) == "");
    refuses("it holds an impossible sprite",
            {painted({1, 0}, fitting), painted({0, 1}, fitting), painted({0, 0}, {1, 1, {1}}),
             painted({0, 0}, {2, 2, {1, 2, 3, 16}}),
             with_cart([](Cart& c) { c.assets.sprites[0].frame_ticks = {0}; }),
             with_cart([](Cart& c) { c.assets.sprites[0].frame_ticks = {1, 2}; })});
    refuses("it holds an impossible save", {with_save([](Save& s) { s.values["k"] = "1"; })});
}
