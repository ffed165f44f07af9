// The core in the real RetroArch, on an X server of its own.
#include <doctest/doctest.h>
#include <stb_image.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

const std::string usual_settings = R"(
video_driver = sdl2
audio_driver = null
midi_driver = null
video_gpu_screenshot = false
pause_nonactive = false
suspend_screensaver_enable = false
core_info_cache_enable = false
builtin_imageviewer_enable = false
savefile_directory = .
)";

struct RetroArch : Workspace {
    // `during` runs beside it, with its process in $player.
    void play(const std::string& settings, const std::string& arguments,
              const std::string& during = "") const {
        const std::string core = MOTE_CORE;
        const std::string folder = '"' + core.substr(0, core.rfind('/')) + '"';
        write("retroarch.cfg", usual_settings + settings + "libretro_directory = " + folder +
                                   "\nlibretro_info_path = " + folder + "\n");
        write("play.sh", "retroarch -v -c retroarch.cfg -L '" + core + "' " + arguments + " &\nplayer=$!\n" +
                             during + "\nwait $player");
        const Result result = shell("HOME=$PWD XDG_CONFIG_HOME=$PWD timeout 90 xvfb-run -a bash play.sh");
        INFO(result.output, result.errors);
        REQUIRE(result.exit == 0);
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
