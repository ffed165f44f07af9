// mote.exe and motew.exe, started as Windows starts them.
#ifdef _WIN32

#include <doctest/doctest.h>

#include "runtime/base/file_names.hpp"
#include "runtime/platform/paths.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

static const std::string twin = folder_of(MOTE_BINARY) + "motew.exe";

TEST_CASE("both programs pass every byte through standard input and output") {
    const Workspace here;
    here.write("echo.p8", p8_text("serial(0x805, 0x4300, serial(0x804, 0x4300, 300))"));
    std::string bytes = "\r\n";
    for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
    here.write(".input", bytes);
    for (const std::string& program : {std::string(MOTE_BINARY), twin}) {
        CHECK(here.run(program, {"echo.p8", "--headless", "--frames", "1"}).output == bytes);
        const auto failure = here.run(program, {"нет.p8", "--headless"});
        CHECK(failure.exit == 2);
        CHECK(failure.errors == "нет.p8: no such file\n");
    }
}

TEST_CASE("saves go under APPDATA, even those of an id that names a device") {
    const Workspace here;
    here.write("aux game.p8",
               p8_text(R"(cartdata("con") dset(0, dget(0) + 1) printh(dget(0)) printh("hi", "nul"))"));
    set_variable("XDG_DATA_HOME", "");
    set_variable("APPDATA", replace_all(here.path("Пользователь 森"), "/", "\\"));
    for (const char* count : {"1\n", "2\n"})
        CHECK(here.run(MOTE_BINARY, {"-x", "aux game.p8"}).output.ends_with(count));
    CHECK(here.read("Пользователь 森/mote/cdata/~con.p8d.txt"));
    CHECK(contains(here.read(".errors").value(), "for a device"));
}

TEST_CASE("a game is the same however its path is spelt") {
    const Workspace here;
    here.write("игры 🎮/Lib/Part.lua", "n = 1");
    here.write("игры 🎮/Levels/Two.p8",
               p8_text("#include ..\\LIB\\part.lua\nprinth(n) function _draw() end"));
    const std::string whole = here.write("игры 🎮/main.p8", p8_text(R"(load("levels/two"))"));
    const auto state_of = [&](const std::string& path) {
        const auto result =
            here.run(MOTE_BINARY, {path, "--headless", "--frames", "40", "--save-state", "a.state"});
        CHECK_MESSAGE(result.output == "1\n", result.errors);
        return here.read("a.state").value();
    };
    CHECK((state_of("игры 🎮\\main.p8") == state_of("игры 🎮/main.p8")));
    CHECK((state_of("\\\\?\\" + replace_all(whole, "/", "\\")) == state_of(whole)));

    here.write("игры 🎮/Levels/Two.p8", p8_text("n = nil + 1"));
    CHECK(here.mote("'игры 🎮\\main.p8' --headless --frames 40")
              .errors.starts_with("игры 🎮/Levels/Two.p8:4: "));
}

TEST_CASE("a game in any script is made, tested and guarded") {
    const Workspace here;
    REQUIRE(here.mote("new лес").exit == 0);
    CHECK(here.mote("test лес").exit == 0);
    here.write("森.bak", here.read("лес/лес.cart").value());
    CHECK(contains(here.mote("лес/лес.cart --headless --frames 1 --wav 森.bak").errors, "a cart"));
}

TEST_CASE("a drive letter does not lead a cart out of its root") {
    const Workspace here;
    const std::string outside = here.write("outside.p8", p8_text("printh('outside')"));
    const std::string text = here.write("notes.txt", "x = 1");
    here.write("game/a.p8", p8_text("load('" + outside + "') printh(#(ls('" + here.path("") + "') or {}))"));
    here.write("game/b.p8", p8_text("#include " + text));
    CHECK(here.run(MOTE_BINARY, {"game/a.p8", "--headless", "--frames", "40"}).output == "0\n");
    CHECK(contains(here.mote("game/b.p8 --headless --frames 1").errors, "outside the cart's folder"));
}

TEST_CASE("an output is known under another spelling, and may be NUL") {
    const Workspace here;
    here.write("a.p8", p8_text("cls(1)"));
    here.write("Play.input", "0 x\n");
    const auto refusal = [&](const std::string& options) {
        const auto result = here.mote("a.p8 --headless --frames 1 " + options);
        CHECK_MESSAGE(result.exit == 2, options);
        return result.errors;
    };
    CHECK(contains(refusal("--input Play.input --wav PLAY.INPUT"), "a file that this command uses"));
    CHECK(contains(refusal("--wav лес --gif ЛЕС"), "another output"));
    CHECK(contains(refusal("--wav .OUTPUT"), "a file that this command uses"));
    CHECK(contains(refusal("--wav a.p8."), "a file that this command uses"));
    CHECK(contains(refusal("--wav a.wav."), "ends in a dot"));
    CHECK(contains(refusal("--wav a.p8:x"), "allows no ':'"));
    CHECK(contains(refusal("--wav aux.wav"), "for a device"));
    CHECK(here.read("a.p8") == p8_text("cls(1)"));
    CHECK(here.mote("a.p8 --headless --frames 1 --wav NUL --gif /dev/null").exit == 0);
}

TEST_CASE("a word that is quoted for the shell reaches a program whole") {
    const Workspace here;
    here.write("a.p8", p8_text("printh(stat(6))"));
    for (const std::string text : {"", "a b", "a\\", "a b\\", "\\\"a\" b", "it's", "*.p8"})
        CHECK(here.run(MOTE_BINARY, {"a.p8", "--headless", "--frames", "1", "--param", text}).output ==
              text + "\n");
    CHECK(contains(here.mote("new 'my game'").output, "cd \"my game\"\n"));
}

TEST_CASE("a run ends in good order when nobody reads its output") {
    const Workspace here;
    here.write("a.p8", p8_text("function _update60() printh('frame') end"));
    WindowsProcess run({MOTE_BINARY, "a.p8", "--headless", "--frames", "2000000000", "--record", "a.input"},
                       here.path(""), false);
    CHECK(run.wait() == 143);
    CHECK(here.read("a.input"));
}

#endif
