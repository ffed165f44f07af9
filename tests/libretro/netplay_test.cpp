// Two cores, called as RetroArch's netplay calls them. tests/retroarch has the real thing.
#include <filesystem>
#include <random>

#include "runtime/platform/files.hpp"
#include "tests/libretro/support.hpp"

using namespace mote;

namespace {

using TwoPads = std::array<uint16_t, 2>;

constexpr uint16_t pad_left = 1 << RETRO_DEVICE_ID_JOYPAD_LEFT;

// One machine, with folders and a core of its own. It has a new seed and the real date.
struct Side : Workspace {
    FrontEnd core{write("core.so", read_file(MOTE_CORE, {SIZE_MAX, ""}))};
    std::string state;

    explicit Side(char filling) : filling_(filling) { core.save_folder = path("saves"); }

    void start(const std::string& cart_path) {
        REQUIRE(core.load(cart_path));
        run_alone(1);
    }

    const std::string& save(retro_savestate_context context = RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY) {
        state.assign(core.function<decltype(retro_serialize_size)>("retro_serialize_size")(), filling_);
        core.state_context = context;
        REQUIRE(core.function<decltype(retro_serialize)>("retro_serialize")(state.data(), state.size()));
        return state;
    }

    bool load(const std::string& bytes,
              retro_savestate_context context = RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY) {
        core.state_context = context;
        return core.function<decltype(retro_unserialize)>("retro_unserialize")(bytes.data(), bytes.size());
    }

    // RetroArch takes a state before each frame. One for each run of frames tells the core as much.
    void run(int frames, TwoPads pads = {}) {
        for (int frame = 0; frame < frames; ++frame) {
            if (frame % 30 == 0) save();
            run_alone(1, pads);
        }
    }

    void run_alone(int frames, TwoPads pads = {}) {
        core.pads = {pads[0], pads[1]};
        for (int frame = 0; frame < frames; ++frame) core.run();
    }

    void guess_wrongly(int frames, TwoPads pads) {
        const std::string before = save();
        run(frames, pads);
        REQUIRE(load(before));
    }

    void reset() { core.function<void()>("retro_reset")(); }

    void store(const std::string& id, const std::string& number) const {
        write("saves/mote/cdata/" + id + ".p8d.txt", number + std::string(512 - number.size(), '0') + "\n");
    }
    std::string stored(const std::string& id) const {
        return read("saves/mote/cdata/" + id + ".p8d.txt").value_or("").substr(0, 4);
    }
    // The names and contents of all that is in the save folder.
    std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> all;
        for (const auto& file : std::filesystem::recursive_directory_iterator(path("saves"))) {
            if (file.is_regular_file()) all[file.path().string()] = read_file(file.path().generic_string());
        }
        return all;
    }

private:
    char filling_;
};

struct TwoSides {
    Side host{'h'};
    Side guest{'g'};

    void start(const std::string& code) {
        for (Side* side : {&host, &guest}) side->start(side->write("game.p8", p8_text(code)));
        join();
    }

    void join() {
        host.run(40);
        guest.run(3);
        REQUIRE(guest.load(host.save()));
    }

    void play(int frames, TwoPads pads = {}) {
        for (Side* side : {&host, &guest}) side->run(frames, pads);
    }

    bool agree() { return host.save() == guest.save(); }

    void close() {
        for (Side* side : {&host, &guest}) side->core.unload();
    }
};

// Player 2's right button counts in a save, a log and the output.
const std::string tally = R"(cartdata'n'
    function _update60()
        if (btn(1, 1)) dset(0, dget(0) + 1) printh(dget(0)) printh(dget(0), 'log')
    end)";

}  // namespace

TEST_CASE_FIXTURE(TwoSides, "in netplay, both sides' states are the same bytes, whoever rolls back") {
    guest.core.set_option("mote_cpu", "4");
    for (const std::string cart : {"/carts/floe.cart", "/tests/determinism/everything.p8"}) {
        CAPTURE(cart);
        host.start(MOTE_SOURCE_DIR + cart);
        guest.start(MOTE_SOURCE_DIR + cart);
        join();
        std::mt19937 random(1);
        const auto pads = [&] {
            const auto pad = [&] { return static_cast<uint16_t>(random() & ~pad_start); };
            return TwoPads{pad(), pad()};
        };
        for (int round = 0; round < 24; ++round) {
            (round % 3 == 0 ? host : guest).guess_wrongly(1 + round % 5, pads());
            play(8, pads());
            REQUIRE(agree());
        }
        CHECK(std::ranges::equal(host.core.picture, guest.core.picture));
        CHECK(std::ranges::equal(host.core.stereo, guest.core.stereo));
    }
}

TEST_CASE_FIXTURE(TwoSides, "in netplay, the sides agree on a game of several carts, under any name") {
    for (const Side* side : {&host, &guest}) {
        side->write("other.p8", p8_text(R"(function _update60()
            if (btn(0)) cstore(0, 0x6000, 9, 'other.p8') load('other.p8', 'back')
        end)"));
    }
    const std::string game = p8_text("function _update60() if (btn(1)) load('other.p8', 'back')\nend");
    host.start(host.write("game.p8", game));
    guest.start(guest.write("game (1).p8", game));
    join();
    for (const uint16_t pad : {pad_right, pad_left, pad_left}) {
        guest.guess_wrongly(1, {});
        play(2, {pad, 0});
        play(20);
        CHECK(agree());
    }
    CHECK(host.core.problems + guest.core.problems == "");
}

TEST_CASE_FIXTURE(TwoSides, "in netplay, a wrong guess is never printed or saved, and only the host saves") {
    host.store("n", "0005");
    guest.store("n", "0070");
    const auto guests_files = guest.files();
    start(tally);
    for (Side* side : {&host, &guest}) side->guess_wrongly(60, {0, pad_right});
    play(2, {0, pad_right});
    play(100);
    CHECK(host.stored("n") == "0007");
    close();
    CHECK(host.core.log == "6\n7\n");
    CHECK(guest.core.log == "6\n7\n");
    CHECK(std::ranges::count(host.files(), "6\n7\n", &std::pair<const std::string, std::string>::second) ==
          1);
    CHECK(guest.files() == guests_files);
}

TEST_CASE_FIXTURE(TwoSides, "in netplay, a save that is first read in mid-play is the same for both") {
    for (const char* id : {"named", "made_up"}) {
        host.store(id, "0005");
        guest.store(id, "0070");
    }
    guest.store("new_one", "0070");
    const auto guests_files = guest.files();
    start(R"(function count() printh(dget(0)) dset(0, dget(0) + 1) end
        function _update60()
            if (btnp(1)) cartdata ( "named" ) count()
            if (btnp(0)) id = 'made' cartdata(id..'_up') count()
            if (btnp(1, 1)) id = 'new' cartdata(id..'_one') count()
        end)");
    for (const TwoPads pads : {TwoPads{pad_right, 0}, {pad_left, 0}, {0, pad_right}}) {
        host.guess_wrongly(9, pads);
        play(1, pads);
        play(9);
        CHECK(agree());
    }
    close();
    CHECK(host.core.log == "5\n0\n0\n");
    CHECK(guest.core.log == "5\n0\n0\n");
    CHECK(host.stored("named") == "0006");
    CHECK(host.stored("made_up") == "0005");
    CHECK(host.stored("new_one") == "0001");
    CHECK(contains(host.core.message, "cannot share the save cdata/made_up.p8d.txt"));
    CHECK(guest.files() == guests_files);
}

TEST_CASE_FIXTURE(TwoSides, "in netplay, the sides agree after the host resets or loads a state") {
    host.store("n", "0005");
    guest.store("n", "0070");
    start(tally + " poke(0x8000, rnd(256))");
    play(2, {0, pad_right});
    SUBCASE("a reset, of which the guest hears late") {
        guest.run(3);
        host.reset();
        guest.reset();
    }
    SUBCASE("a state") {
        const std::string file = host.save(RETRO_SAVESTATE_CONTEXT_NORMAL);
        play(9, {0, pad_right});
        host.core.set_option("mote_cpu", "4");
        REQUIRE(host.load(file, RETRO_SAVESTATE_CONTEXT_NORMAL));
        REQUIRE(guest.load(file));
    }
    play(9);
    play(1, {0, pad_right});
    CHECK(agree());
    close();
    CHECK(host.stored("n") == "0008");
    CHECK(guest.stored("n") == "0070");
}

TEST_CASE_FIXTURE(TwoSides, "after netplay, a guest's own saves come back only with a reset") {
    guest.store("n", "0070");
    const auto guests_files = guest.files();
    start(tally);
    guest.run_alone(100, {0, pad_right});
    SUBCASE("in the same run") {}
    SUBCASE("from a state that the guest saved") {
        const std::string file = guest.save(RETRO_SAVESTATE_CONTEXT_NORMAL);
        guest.start(guest.path("game.p8"));
        REQUIRE(guest.load(file, RETRO_SAVESTATE_CONTEXT_NORMAL));
        CHECK(contains(guest.core.message, "nothing is saved"));
        guest.run_alone(100, {0, pad_right});
    }
    guest.reset();
    guest.run_alone(100);
    CHECK(guest.files() == guests_files);
    guest.run_alone(1, {0, pad_right});
    close();
    CHECK(guest.stored("n") == "0071");
}

TEST_CASE_FIXTURE(TwoSides, "in netplay, no state from the host reaches a guest's saves") {
    guest.store("n", "0070");
    const auto guests_files = guest.files();
    const std::string late_tally =
        "function _update60() if (btn(1, 1)) cartdata'n' printh(dget(0)) dset(0, 1)\nend";
    guest.start(guest.write("game.p8", p8_text(late_tally)));
    guest.run(3);
    SUBCASE("one of another version of the game") {
        host.start(host.write("game.p8", p8_text(late_tally + " x = 1")));
        CHECK_FALSE(guest.load(host.save()));
        CHECK(contains(guest.core.message, "the cart has changed"));
    }
    SUBCASE("one that is not marked as netplay's") {
        host.start(host.write("game.p8", p8_text(late_tally)));
        CHECK(guest.load(host.save(RETRO_SAVESTATE_CONTEXT_NORMAL)));
    }
    SUBCASE("one whose list of saves is damaged") {
        host.start(host.write("game.p8", p8_text(late_tally)));
        std::string state = host.save();
        state[state.size() - 20] = '\x7f';
        CHECK(guest.load(state));
    }
    guest.run(1, {0, pad_right});
    close();
    CHECK(guest.core.log == "0\n");
    CHECK(guest.files() == guests_files);
}

TEST_CASE_FIXTURE(TwoSides, "in netplay, a cart shuts the front end down only when that cannot be undone") {
    start("function _update60() if (btn(1, 1)) extcmd'shutdown'\nend");
    host.guess_wrongly(60, {0, pad_right});
    host.run(70);
    CHECK_FALSE(host.core.has_shut_down);
    host.run(70, {0, pad_right});
    CHECK(host.core.has_shut_down);
}

TEST_CASE_FIXTURE(Playing, "a third and a fourth player have pads") {
    load("function _update60() if (btn(1, 2) and btn(0, 3)) printh'both'\nend");
    core.pads = {0, 0, pad_right, pad_left};
    run(1);
    CHECK(core.log == "both\n");
}
