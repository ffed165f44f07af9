#include "runtime/session/run/session.hpp"

#include <doctest/doctest.h>
#include <gif_lib.h>

#include "api/api.hpp"
#include "runtime/hosts/play/play.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Sitting : Workspace {
    std::optional<Session> session;

    void load(const std::string& code, RunOptions options = {}) {
        options.cart = write("game.p8", p8_text(code));
        options.save_folder = path("saves");
        session.emplace(builtins(), std::move(options));
    }

    void hold(const std::string& held, int frames = 1) {
        for (int i = 0; i < frames; ++i) session->step(parse_input(held));
    }

    void go_back_to(int64_t frame) {
        while (session->timeline().frame() > frame) REQUIRE(session->timeline().step_back());
    }

    std::string saved(const std::string& name) {
        session->driver().finish();
        session->files().flush();
        return read("saves/" + name).value_or("none");
    }
    std::string first_slot() { return saved("cdata/x.p8d.txt").substr(0, 4); }
    std::string script() const { return to_text({.inputs = session->driver().recording().inputs}); }
};

const std::string saver = "cartdata'x' function _update60() if btn() > 0 then dset(0, btn()) end end";

}  // namespace

TEST_CASE_FIXTURE(Sitting, "repeated frames write nothing, and new ones do") {
    load("n = 0 function _update60() printh(n .. ':' .. btn(), 'log') n += 1 end");
    hold("-", 3);
    go_back_to(1);
    hold("-");
    hold("left", 2);
    CHECK(saved("carts/game/log.p8l") == "0:0\n1:0\n2:0\n2:1\n3:1\n");
}

TEST_CASE_FIXTURE(Sitting, "the saves on disk are those of the play that survives") {
    load(saver);
    hold("-", 2);
    hold("left");
    hold("right");
    session->timeline().quick_save();
    CHECK(first_slot() == "0002");

    go_back_to(2);
    hold("left");
    CHECK(first_slot() == "0001");

    go_back_to(2);
    hold("-");
    CHECK(first_slot() == "none");

    session->timeline().quick_load();
    session->finish();
    CHECK(first_slot() == "0002");
}

TEST_CASE_FIXTURE(Sitting, "undoing a change to a save puts back what was there") {
    load(saver);
    hold("-");
    hold("up");
    load(saver);
    hold("-");
    hold("left");
    CHECK(first_slot() == "0001");
    go_back_to(1);
    session->finish();
    CHECK(first_slot() == "0004");
}

TEST_CASE_FIXTURE(Sitting, "the mouse and keyboard are recorded only while the cart has the devkit on") {
    load("function _update60() poke(0x5f2d, btn(0) and 1 or 0) end");
    const std::string devkit = " mouse=1,2,1 key=4 wheel=1 type=a";
    hold("-" + devkit);
    hold("left paste=p" + devkit);
    hold("up" + devkit);
    hold("up" + devkit);
    CHECK(script() == "1 left paste=p\n2 up" + devkit + "\n3 up\n");
}

TEST_CASE_FIXTURE(Sitting, "a mouse far outside the window is recorded so that it can be read") {
    load("poke(0x5f2d, 1) function _draw() end");
    hold("-");
    session->step({.held = {.mouse = {100000, -100000}}});
    CHECK(script() == "1 mouse=32767,-32768,0\n");
}

TEST_CASE_FIXTURE(Sitting, "the player takes over when the playback is over") {
    load("function _draw() end", {.playback = parse_recording("1 left\n", "play")});
    hold("x", 2);
    hold("-", 2);
    hold("up");
    hold("-");
    CHECK(script() == "1 left\n4 up\n5 -\n");
}

TEST_CASE_FIXTURE(Sitting, "footage holds the frames that survive, as they were played") {
    load("function _update60() circfill(rnd(128), rnd(128), 9, btn()) if (btnp() > 0) print'\\ace' end",
         {.captures = {.frame_dump = path("frames"), .wav = path("sound")}});
    std::string frames;
    std::vector<int16_t> sound;
    const auto play = [&](const std::string& held, int count) {
        for (int i = 0; i < count; ++i) {
            hold(held);
            frames.append(session->console().picture().begin(), session->console().picture().end());
            sound.insert(sound.end(), session->console().samples().begin(),
                         session->console().samples().end());
        }
    };
    play("left", 10);
    hold("up", 40);
    go_back_to(10);
    play("right", 10);
    session->timeline().quick_save();
    go_back_to(5);
    hold("down", 30);
    session->timeline().quick_load();
    play("up", 10);
    session->finish();

    EncodedFile<WavWriter> expected(path("expected"));
    expected.add(sound);
    expected.commit();
    CHECK(std::ranges::max(sound) > 0);
    CHECK((read("frames") == frames));
    CHECK((read("sound") == read("expected")));
}

TEST_CASE_FIXTURE(Sitting, "the video of the last seconds leaves out what was undone") {
    load("function _update60() cls(btn()) end");
    hold("left", 600);
    hold("right", 600);
    go_back_to(600);
    session->catch_up();

    GifFileType* gif = DGifOpenFileName(session->files().save_video({"last.gif"}).value().c_str(), nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, 0, &control);
    CHECK(gif->ImageCount == 1);
    CHECK(gif->SavedImages[0].RasterBits[0] == 1);
    CHECK(control.DelayTime == 800);
    DGifCloseFile(gif, nullptr);
}

TEST_CASE_FIXTURE(Sitting, "a cart's videos repeat one another for four minutes at most") {
    load("extcmd'rec' for i = 1, 3000 do flip() end for i = 1, 5 do extcmd'video' flip() end");
    hold("-", 6600);
    const auto seconds_of = [&](int number) {
        const std::string file = path("saves/carts/game/game_" + std::to_string(number) + ".gif");
        GifFileType* gif = DGifOpenFileName(file.c_str(), nullptr);
        REQUIRE(gif != nullptr);
        REQUIRE(DGifSlurp(gif) == GIF_OK);
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, 0, &control);
        DGifCloseFile(gif, nullptr);
        return control.DelayTime / 100;
    };
    // The cart is charged a little over a second for each.
    for (int number = 0; const int seconds : {100, 101, 102, 39, 1}) CHECK(seconds_of(number++) == seconds);
}

TEST_CASE_FIXTURE(Sitting, "rec_frames takes one picture for each flip, however slow") {
    load(
        "n = 0 function _draw() n += 1 cls(n) for i = 1, 30000 do sqrt(i) end "
        "if n == 1 then extcmd'rec_frames' elseif n == 6 then extcmd'video' end end");
    hold("-", 90);

    GifFileType* gif = DGifOpenFileName(path("saves/carts/game/game_0.gif").c_str(), nullptr);
    REQUIRE(gif != nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    CHECK(gif->ImageCount == 5);
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        CHECK(control.DelayTime <= 4);
    }
    DGifCloseFile(gif, nullptr);
}

TEST_CASE_FIXTURE(Sitting, "a player whose save another window has changed is asked which to keep") {
    struct : PlayHost {
        Input take_input() override { return parse_input("left"); }
        void skip_input() override {}
        void sound(std::span<const int16_t> /*samples*/) override {}
    } host;
    load(saver);
    hold("-");
    mote("game.p8 --headless --frames 2 --save-dir saves --input " + write("up.input", "1 up"));
    SettingsFile settings;
    Play play(*session, host, settings);
    for (int i = 0; i < frames_per_second; ++i) play.tick();
    CHECK(first_slot() == "0004");
    CHECK(play.picture() != session->picture());
    play.handle({.key = letter_key('y'), .symbol = 'y', .command = true});
    CHECK(first_slot() == "0001");
}

TEST_CASE_FIXTURE(Sitting, "the play of a game that another replaces is still recorded and captured") {
    load("function _update60() cls(btn()) end",
         {.record = path("play.input"), .captures = {.frame_dump = path("frames"), .wav = "/dev/null"}});
    hold("left", 9);
    go_back_to(2);
    session->open(write("other.p8", p8_text("function _draw() end")));
    hold("up", 3);
    session->finish();
    CHECK(read("game_0.input").value().ends_with("\n0 left\n"));
    CHECK(read("play.input").value().ends_with("\n0 up\n"));
    CHECK(read("frames").value().size() == 5 * sizeof(Picture));
}
