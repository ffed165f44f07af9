// The core in the real RetroArch, on an X server of its own.
#include <doctest/doctest.h>
#include <stb_image.h>

#include "runtime/session/run/state_files.hpp"
#include "tests/retroarch/settings.hpp"
#include "tests/support/zips.hpp"

using namespace mote;

namespace {

struct RetroArch : Workspace {
    // `during` runs beside it, with its process in $player. Gives the log.
    std::string play(const std::string& settings, const std::string& arguments,
                     const std::string& during = "") const {
        const std::string core = MOTE_CORE;
        write("retroarch.cfg", retroarch_settings() + settings);
        write("play.sh", "retroarch -v -c retroarch.cfg -L '" + core + "' " + arguments + " &\nplayer=$!\n" +
                             during + "\nwait $player");
        const Result result =
            shell("HOME=$PWD TMPDIR=$PWD XDG_CONFIG_HOME=$PWD timeout 90 xvfb-run -a bash play.sh");
        INFO(result.output, result.errors);
        REQUIRE(result.exit == 0);
        return result.output + result.errors;
    }

    std::string pixels(const std::string& name) const {
        const std::string png = read(name).value();
        int width = 0, height = 0;
        stbi_uc* rgb = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                                             static_cast<int>(png.size()), &width, &height, nullptr, 3);
        REQUIRE(rgb != nullptr);
        std::string bytes(rgb, rgb + 3 * width * height);
        stbi_image_free(rgb);
        return bytes;
    }

    bool shows_frame(const std::string& cart, int frames) const {
        REQUIRE(mote(cart + " --headless --screenshot ours.png --frames " + std::to_string(frames)).exit ==
                0);
        return pixels("theirs.png") == pixels("ours.png");
    }
};

const std::string screenshot = " --max-frames=60 --max-frames-ss --max-frames-ss-path=theirs.png";
const std::string counter =
    "cartdata'n' n = 0 function _update60() n += 1 dset(0, n) cls(1) print(n, 9, 9, 8) end";
const std::string auto_state = "savestate_auto_save = true\nsavestate_auto_load = true\n";

}  // namespace

TEST_CASE_FIXTURE(RetroArch, "its screenshot is ours, to the pixel") {
    write("Mote.opt", "mote_seed = 0\n");
    const std::string cart = "'" MOTE_SOURCE_DIR "/carts/platformer.cart'";
    play("global_core_options = true\ncore_options_path = Mote.opt\n", cart + screenshot);
    CHECK(shows_frame(cart, 60));
    CHECK_FALSE(shows_frame(cart, 30));
}

TEST_CASE_FIXTURE(RetroArch, "run-ahead shows a later frame, and saves the present one") {
    write("game.p8", p8_text(counter));
    REQUIRE(mote("convert game.p8 game.p8.png").exit == 0);
    play("run_ahead_enabled = true\nrun_ahead_frames = 2\nrun_ahead_secondary_instance = false\n",
         "game.p8.png" + screenshot);
    CHECK(shows_frame("game.p8", 62));
    CHECK(read("mote/cdata/n.p8d.txt").value().starts_with("003c0000"));
}

TEST_CASE_FIXTURE(RetroArch, "run-ahead's second instance shows a later frame, and writes nothing") {
    write("game.p8", p8_text(counter + " function _draw() printh('frame '..n..'.') printh(n, 'log') end"));
    const std::string log =
        play("run_ahead_enabled = true\nrun_ahead_frames = 2\nrun_ahead_secondary_instance = true\n",
             "game.p8" + screenshot);
    CHECK(shell("test -d retroarch_temp").exit == 0);  // It copies the core there for the second instance.
    CHECK(shows_frame("game.p8", 62));
    CHECK(read("mote/cdata/n.p8d.txt").value().starts_with("003c0000"));
    CHECK(shell("find mote -name '*conflict*'").output == "");
    CHECK(shell("find mote -name 'log*' -exec cat {} +").output == shell("seq 60").output);
    CHECK(contains(log, "frame 60."));
    CHECK(log.find("frame 30.") == log.rfind("frame 30."));
    CHECK_FALSE(contains(log, "frame 61."));
}

TEST_CASE_FIXTURE(RetroArch, "auto-load goes on where the last run ended") {
    std::string settings = auto_state;
    SUBCASE("compressed") {
        settings += "savestate_file_compression = true\n";
    }
    SUBCASE("plain") {
        settings += "savestate_file_compression = false\n";
    }
    write("game.p8", p8_text(counter));
    play(settings, "game.p8" + screenshot);
    const std::string state = unpack_state(read("game.state.auto").value());
    CHECK(summary_of_state(state).frame == 60);

    // RetroArch runs the first frames while it reads the state.
    play(settings, "game.p8" + screenshot);
    const auto frame = summary_of_state(unpack_state(read("game.state.auto").value())).frame;
    CHECK(frame > 100);
    CHECK(shows_frame("game.p8", static_cast<int>(frame)));
    CHECK(std::stoi(read("mote/cdata/n.p8d.txt").value().substr(0, 4), nullptr, 16) == frame);
    CHECK(shell("find mote -name '*conflict*'").output == "");
}

TEST_CASE_FIXTURE(RetroArch, "it loads a state that mote has saved") {
    write("game.p8", p8_text("n = 0 function _update60() n += 1 cls(n < 1000 and 1 or 8) end"));
    REQUIRE(mote("game.p8 --headless --frames 1000 --save-state game.state.auto").exit == 0);
    play(auto_state, "game.p8" + screenshot);
    CHECK(shows_frame("game.p8", 1060));
    CHECK_FALSE(shows_frame("game.p8", 60));
}

TEST_CASE_FIXTURE(RetroArch, "auto-load says why it refuses the state of a cart that has changed") {
    write("game.p8", p8_text(counter));
    play(auto_state, "game.p8" + screenshot);
    write("game.p8", p8_text(counter + " x = 1"));
    CHECK(contains(play(auto_state, "game.p8" + screenshot), "Cannot load the state: the cart has changed"));
    CHECK(shows_frame("game.p8", 60));
}

TEST_CASE_FIXTURE(RetroArch, "holding its rewind key takes the game back") {
    write("game.p8", p8_text(counter));
    play("rewind_enable = true\n", "game.p8", R"sh(
        saved() { echo $((16#0$(head -c 4 mote/cdata/n.p8d.txt 2>/dev/null))); }
        until (($(saved) >= 200)); do sleep 0.1; done
        xdotool mousemove --window "$(xdotool search --name RetroArch | tail -n 1)" 9 9 keydown r
        until (($(saved) < 100)); do sleep 0.1; done
        kill $player)sh");
    CHECK(std::stoi(read("mote/cdata/n.p8d.txt").value().substr(0, 4), nullptr, 16) < 100);
}

TEST_CASE_FIXTURE(RetroArch, "a zip of several carts plays in place, and a cart beside it is untouched") {
    python_zip(*this, "game.zip", R"py(
put("a.p8", "function _draw() cls(3) print(stat(6)) end")
put("main.p8", "load('a', nil, 'from main')"))py");
    for (const char* name : {"a.p8", "main.p8"}) write(name, p8_text("mine = 1"));
    for (const auto& [theirs, ours] :
         {std::pair{"game.zip", "game.zip"}, {"game.zip#a.p8", "game.zip/a.p8"}}) {
        CAPTURE(theirs);
        play("", theirs + screenshot);
        CHECK(shows_frame(ours, 60));
        CHECK(read("a.p8") == p8_text("mine = 1"));
        CHECK(read("main.p8") == p8_text("mine = 1"));
    }
    CHECK_FALSE(shows_frame("game.zip", 60));
}

TEST_CASE_FIXTURE(RetroArch, "the player picks one of a zip's games, and auto-load goes on with it") {
    python_zip(*this, "games.zip", R"py(
put("a.p8", "function _draw() cls(3) end")
put("b.p8", "printh('b', 'started') function _draw() cls(8) end"))py");
    // Right goes a page on, to the last game.
    play(auto_state, "games.zip", R"sh(
        until window=$(xdotool search --name 'RetroArch Mote'); do sleep 0.1; done
        xdotool mousemove --window "$window" 9 9 sleep 1 keydown Right sleep 0.2 keyup Right
        until [ -n "$(find mote -name 'started*' 2>/dev/null)" ]; do xdotool keydown x sleep 0.2 keyup x sleep 1; done
        kill $player)sh");
    play(auto_state, "games.zip" + screenshot);
    CHECK(shows_frame("games.zip/b.p8", 60));
}
