#include <doctest/doctest.h>

#include <map>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

using Files = std::map<std::string, std::string>;

const Files project = {
    {"game.cart", R"(mote cart 1
title: Café
== code ==
#include lib.lua
spr('dot', 0, 0) map('room', 0, 8) sfx('ding')
printh(pget(0, 0) .. pget(1, 1) .. pget(9, 17) .. ' ' .. fget(0) .. ' ' .. mapsize('room') .. require('more'))
== sprite dot ticks=2 ==
ab .a
.c c.
== map room D=dot ==
D
 D
== sound ding wave=saw ==
a4 bb3
== raw flags ==
ab
)"},
    {"game.p8", R"(pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
#include lib.lua
spr(0, 0, 0) music(0)
if (true) printh(pget(0, 0) .. pget(1, 1) .. ' ' .. fget(0) .. ' ' .. mget(0, 0))
__gfx__
ab
0c
__gff__
ab
__map__
ab
__sfx__
000400001805024150303502c450
__music__
00 00424344
)"},
    {"game.lua", "#include lib.lua\n?'♥'\nprinth([[two lines]] .. require('more'))\n"},
    {"lib.lua", "function _update60()\n  if (btnp(5)) printh('♥' .. stat(6))\nend -- the last line\n"},
    {"more.lua", "return '!'\n"},
    {"play.input", "mote input 1\nframes 6\nparam %4a\n\n# fire\n2 x\n3 -\n"},
    {"game.test.lua",
     "cart 'game.cart'\ntest('é', function()\n  replay 'play.input'\n  expect(pixel(0, 0), 10)\nend)\n"},
};

struct Outcome {
    std::string text;
    std::string footage;
};

Outcome play(const Files& files) {
    const Workspace here;
    for (const auto& [name, bytes] : files) here.write(name, bytes);
    const Workspace::Result run = here.shell(
        "exec 2>&1; for cart in game.cart game.p8 game.lua; do "
        "\"$MOTE\" $cart --headless --input play.input --dump-frames frames --wav sound; "
        "cat frames sound >>footage; done; \"$MOTE\" test");
    return {run.output, here.read("footage").value()};
}

template <class Change>
Files changed(Files files, Change change) {
    for (auto& [name, text] : files) text = change(text);
    return files;
}

}  // namespace

TEST_CASE("every kind of text file gives the same run however it was saved or typed") {
    const Outcome usual = play(project);
    REQUIRE(
        usual.text ==
        "101212 171 2!\n♥J\n1012 171 171\n♥J\ntwo lines!\n♥J\nok   game.test.lua: é\n1 passed, 0 failed\n");
    const auto check = [&](const std::string& habit, const Files& files) {
        CAPTURE(habit);
        REQUIRE((files != project));
        const Outcome outcome = play(files);
        CHECK(outcome.text == usual.text);
        CHECK((outcome.footage == usual.footage));
    };

    const std::map<std::string, Files> replacements = {
        {"CRLF", {{"\n", "\r\n"}}},
        {"trailing spaces", {{"\n", " \t \n"}}},
        {"blank lines between sections", {{"\n==", "\n\n \n\n=="}, {"\n__", "\n\n \n\n__"}}},
        {"upper-case hex", {{"ab", "AB"}, {".c c.", ".C C."}, {"0c", "0C"}, {"2c4", "2C4"}, {"%4a", "%4A"}}},
        {"upper-case sections",
         {{"__lua__", "__LUA__"},
          {"__gfx__", "__GFX__"},
          {"== code", "== CODE"},
          {"sprite dot ticks", "SPRITE DOT TICKS"},
          {"raw flags", "Raw Flags"}}},
        {"upper-case input", {{"mote input 1\nframes", "Mote Input 1\nFRAMES"}, {"2 x", "2 X"}}},
        {"indented rows", {{"\nab", "\n    ab"}, {"\n.c", "\n\t.c"}, {"\n0c", "\n\t0c"}}},
    };
    for (const auto& entry : replacements) {
        check(entry.first, changed(project, [&](std::string text) {
                  for (const auto& [from, to] : entry.second) text = replace_all(text, from, to);
                  return text;
              }));
    }
    check("no final newline",
          changed(project, [](const std::string& text) { return text.substr(0, text.size() - 1); }));
    for (const Encoding encoding : {Encoding::marked_utf8, Encoding::utf16_little, Encoding::utf16_big}) {
        check("Notepad", changed(project, [&](const std::string& text) {
                  return to_encoding(replace_all(text, "\n", "\r\n"), encoding);
              }));
    }
}

TEST_CASE_FIXTURE(Workspace, "a mistake in a file from Notepad is reported at its own line") {
    const auto first_error = [&](const std::string& name, const std::string& text,
                                 const std::string& command) {
        write(name, to_encoding(replace_all(text, "\n", "\r\n"), Encoding::utf16_little));
        const std::string errors = mote(command + " --headless").errors;
        return errors.substr(0, errors.find('\n'));
    };
    CHECK(first_error("a.lua", "\n\nassert(false, 'no')", "a.lua") == "a.lua:3: no");
    CHECK(first_error("a.p8", p8_text("__gfx__\n0g"), "a.p8") == "a.p8:5:2: 'g' is not a digit from 0 to f");
    CHECK(first_error("a.p8", p8_text("__LUA__"), "a.p8") ==
          "a.p8:4:1: the cart has a __lua__ section already");
    CHECK(first_error("a.cart", "mote cart 1\n== sprite a ==\n00\n0", "a.cart").starts_with("a.cart:4:"));
    CHECK(first_error("a.input", "5 x\n5 o", "a.lua --input a.input") ==
          "a.input:2: frame 5 must come after frame 5");
}

TEST_CASE_FIXTURE(Workspace, "names may have spaces, accents and upper-case extensions") {
    const std::string folder = "Mes jeux/l'été 100%d/";
    write(folder + "Café 1%d.CART",
          "mote cart 1\n== code ==\n#include Début du jeu.LUA\n"
          "printh(require('Règles.LUA') .. require('règles') .. @0) poke(0, 1) cstore()\n"
          "reload(0, 0, 1, 'données/Forêt.P8') printh(@0) load('données/' .. ls('données')[1])");
    write(folder + "Début du jeu.LUA", "printh('included')");
    write(folder + "Règles.LUA", "return 'r'");
    write(folder + "données/Forêt.P8", p8_text("printh('loaded')\n__gfx__\n7"));
    write(folder + "Café.TEST.LUA",
          "cart 'Café 1%d.CART' test('t', function() step() expect_screen('a') record('Été.INPUT') end)");
    const auto in_folder = [&](const std::string& arguments) {
        const Result result = shell("cd \"" + folder + "\" && \"$MOTE\" " + arguments);
        CAPTURE(arguments);
        CHECK(result.errors == "");
        CHECK(result.exit == 0);
        return result.output;
    };

    const std::string run = "\"" + folder + "Café 1%d.CART\" --headless --save-dir 'mes données 1%d'";
    CHECK(mote(run).output == "included\nrr0\n7\nloaded\n");
    CHECK(mote(run).output == "included\nrr1\n7\nloaded\n");
    in_folder("check 'Café 1%d.CART' Café.TEST.LUA");
    in_folder("test --update");
    CHECK(read(folder + "Café.goldens/a.png"));
    in_folder("'Café 1%d.CART' --headless --input Été.INPUT");
    in_folder("convert données/Forêt.P8 'Forêt 2.P8.PNG'");
    CHECK(in_folder("'Forêt 2.P8.PNG' --headless") == "loaded\n");
    in_folder("export 'Forêt 2.P8.PNG' Décor.PNG --sheet");
    in_folder("import 'Café 1%d.CART' Décor.PNG");
    in_folder("new 'Jeu d’été.CART'");
    CHECK(read(folder + "Jeu d’été/Jeu d’été.cart"));
}
