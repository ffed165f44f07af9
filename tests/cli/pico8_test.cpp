#include <doctest/doctest.h>

#include "runtime/media/png.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Pico8Link : Workspace {
    Pico8Link() { shell("ln -s \"$MOTE\" pico8"); }

    Result pico8(const std::string& arguments) const { return shell("./pico8 " + arguments); }
    int width_of(const std::string& png) const { return decode_png(png, read(png).value(), palette).width; }
};

}  // namespace

TEST_CASE_FIXTURE(Pico8Link, "under -x, standard output is as PICO-8's") {
    write("game.p8",
          p8_text("printh(stat(6)) printh'' printh'a\\nb' poke(0, 33, 10) serial(0x805, 0, 2) printh(1)"));
    for (const char* arguments : {"-x game.p8 -p -run", "-p -run game.p8 -x", "-x game --param -run"}) {
        const Result result = pico8(arguments);
        CHECK(result.exit == 0);
        CHECK(result.output == "RUNNING: game.p8\nINFO: -run\nINFO: \nINFO: a\nb\n!\nINFO: 1\n");
        CHECK(result.errors == "");
    }
    CHECK(mote("-x game.p8").output == pico8("-x game.p8").output);
}

TEST_CASE_FIXTURE(Pico8Link, "under -x, an error is told by tab and line, and exits 1") {
    write("game.p8", p8_text("function inner(x)\n  return x.y\nend\n-->8\nprinth'before'\ninner()"));
    const Result failed = pico8("-x game.p8");
    CHECK(failed.exit == 1);
    CHECK(failed.output ==
          "RUNNING: game.p8\nINFO: before\nruntime error line 2 tab 0\nreturn x.y\n"
          "attempt to index local 'x' (a nil value)\nin inner line 2 (tab 0)\nat line 2 (tab 1)\n");
    CHECK(failed.errors.starts_with("game.p8:5: "));

    write("game.p8", p8_text("x = 1\nx = = 2"));
    CHECK(pico8("-x game.p8").output.starts_with("RUNNING: game.p8\nsyntax error line 2 (tab 0)\nx = = 2\n"));
    write("game.p8", p8_text("#include gone.lua"));
    CHECK(pico8("-x game.p8").output.starts_with("RUNNING: game.p8\nsyntax error\n"));
    CHECK(pico8("-x gone.p8").exit == 2);
}

TEST_CASE_FIXTURE(Pico8Link, "under -x, a run may last more than ten minutes") {
    write("game.p8", p8_text("function _update() if (t() > 601) stop() end"));
    CHECK(pico8("-x game.p8").exit == 0);
}

TEST_CASE_FIXTURE(Pico8Link, "every switch of PICO-8's manual is accepted, and no other") {
    write("game.p8", p8_text("printh'ran'"));
    CHECK(pico8("-width 256 -height 256 -windowed 1 -volume 0 -joystick 1 -pixel_perfect 0 -preblit_scale 2 "
                "-draw_rect 0,0,9,9 -display 0 -splore -gui_theme 1 -timeout 5 -software_blit 1 "
                "-foreground_sleep_ms 1 -background_sleep_ms 1 -accept_future 1 -global_api 1 -x game.p8")
              .output == "RUNNING: game.p8\nINFO: ran\n");
    CHECK(pico8("-run game.p8 --headless").output == "ran\n");
    for (const char* arguments :
         {"-x game.p8 -bogus", "-x game.p8 -hue 1", "-x", "-x game.p8 -p", "-x game.p8 -volume 257",
          "-x game.p8 -root_path gone", "-x game.p8 --watch --frames 1", "-x game.p8 --hot --frames 1"}) {
        CAPTURE(arguments);
        const Result result = pico8(arguments);
        CHECK(result.exit == 2);
        CHECK(result.output == "");
    }
    CHECK(contains(mote("manual").output, "\\-root_path"));
    CHECK(contains(mote("completions bash").output, "[-home]='folders'"));
    CHECK(contains(mote("completions zsh").output, "'-home[The save folder"));
    CHECK(contains(mote("completions fish").output, " -o home -r"));
}

TEST_CASE_FIXTURE(Pico8Link, "-home holds the saves, and -root_path the carts") {
    write("drive/data.p8", p8_text("__gfx__\n7"));
    write("drive/tools/game.p8",
          p8_text("cartdata'n' dset(0, dget(0) + 1) reload(0, 0, 1, '/data') printh(dget(0) .. @0)"));
    CHECK(pico8("-home h -x drive/tools/game.p8").output.ends_with("INFO: 10\n"));
    CHECK(pico8("-home h -root_path drive -x tools/game.p8").output.ends_with("INFO: 27\n"));
    CHECK(shell("find h .data -type f").output == "h/cdata/n.p8d.txt\n");
}

TEST_CASE_FIXTURE(Pico8Link, "captures go to -desktop, at the scale and length that the switches give") {
    write("game.p8",
          p8_text("extcmd'screen' extcmd('screen', 0, 1) for i = 1, 90 do cls(i) flip() end extcmd'video'"));
    REQUIRE(pico8("-x game.p8 -desktop d").exit == 0);
    REQUIRE(pico8("-x game.p8 -desktop d -screenshot_scale 2 -gif_scale 1 -gif_len 1").exit == 0);
    CHECK(width_of("d/game_0.png") == 384);
    CHECK(width_of("d/game_1.png") == 256);
    CHECK(width_of("game_0.png") == 384);
    CHECK(read("d/game_0.gif").value().substr(6, 2) == std::string("\0\1", 2));
    CHECK(read("d/game_1.gif").value().substr(6, 2) == std::string("\x80\0", 2));
    const auto pictures = [&](const char* gif) {
        const std::string bytes = read(gif).value();
        return bytes.size() - replace_all(bytes, "!\xf9\4", "..").size();
    };
    CHECK(pictures("d/game_0.gif") >= 90);
    CHECK(pictures("d/game_1.gif") <= 31);
}

TEST_CASE_FIXTURE(Pico8Link, "serial reads -i and writes -o, and a recording holds what was read") {
    write("in.bin", std::string("a\0bc", 4));
    write("game.p8",
          p8_text("repeat n = serial(0x806, 0, 3) serial(0x807, 0, n) printh(n) flip() until n == 0"));
    const Result result = pico8("-x game.p8 -i in.bin -o out.bin --record run.input");
    CHECK(result.output == "RUNNING: game.p8\nINFO: 3\nINFO: 1\nINFO: 0\n");
    CHECK(read("out.bin") == read("in.bin"));
    CHECK(mote("game.p8 --headless --input run.input").output == "3\n1\n0\n");
    for (const char* arguments : {"-i gone", "-o game.p8", "-i in.bin -o in.bin"})
        CHECK(pico8(std::string("-x game.p8 ") + arguments).exit == 2);
}

TEST_CASE_FIXTURE(Pico8Link, "-export writes what the name's ending asks for") {
    write("game.p8", p8_text("printh'ran'\n__gfx__\n7\n__label__\n8"));
    for (const char* name : {"a.p8.png", "a.p8.rom", "a.p8"}) {
        CHECK(pico8(std::string("game.p8 -export ") + name).output == "");
        CHECK(mote(std::string("--headless ") + name).output == "ran\n");
    }
    for (const char* command : {"sheet.png", "'-l label.png'", "a.map.png", "s%d.wav"})
        CHECK(pico8(std::string("game.p8 -export ") + command).exit == 0);
    CHECK(decode_png(read("sheet.png").value()).value()[0] == 7);
    CHECK(decode_png(read("label.png").value()).value()[0] == 8);
    CHECK(width_of("a.map.png") == 1024);
    CHECK(shell("ls s*.wav | grep -c .").output == "64\n");
    for (const char* command : {"a.bin", "a.lua.png", "game.p8", "''"})
        CHECK(pico8(std::string("game.p8 -export ") + command).exit == 2);
}
