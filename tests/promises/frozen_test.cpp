// Files as users have kept them. If one of these fails, mend Mote and not the sample.
#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Frozen : Workspace {
    Frozen() { shell("cp -R '" MOTE_SOURCE_DIR "/tests/frozen/.' ."); }

    std::string output_of(const std::string& arguments) const {
        const Result result = mote(arguments);
        CAPTURE(arguments);
        CHECK(result.errors == "");
        CHECK(result.exit == 0);
        return result.output;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Frozen, "a cart of version 1 opens whole") {
    write("probe.test.lua", R"(cart 'version1.cart' test('t', function()
      step()
      expect({game.sprsize('coin')}, {4, 2})
      expect({game.mapsize('room')}, {4, 4})
      expect({game.sget(3, 0), game.fget(0), game.mget(1, 0)}, {4, 0x81, 2})
      expect({game.peek(0x3100), game.peek(0x3200), game.peek(0x3241)}, {0x80, 0x18, 4})
      for name in all{'riff', 'plain', 'click'} do game.sfx(name) end
      game.music('theme')
    end))");
    output_of("test probe.test.lua");

    // The hash is of all code and assets, and users' recordings hold it.
    output_of("version1.cart --headless --frames 1 --record play.input");
    CHECK(contains(read("play.input").value(), "cart 8753a9fbcc2fcb59"));

    output_of("convert version1.cart again.cart");
    const std::string again = read("again.cart").value();
    for (const char* kept : {"title: Frozen ♥", "author: Mote", "cpu: 2", "x-tool: kept for another program",
                             "tags=shiny,pickup", "x-origin=1", "== label ==\n08gv",
                             "== x-layers ==\nanything", "== meta notes ==\n\\-- not a comment"}) {
        CAPTURE(kept);
        CHECK(contains(again, kept));
    }
}

TEST_CASE_FIXTURE(Frozen, "a save and a cstore of version 1 are read") {
    const std::string play = "version1.cart --headless --frames 1";
    CHECK(output_of(play) == "0 0x0000.0000 33 0\n== not a section ==\n\n");
    CHECK(output_of(play + " --save-dir saves") == "-1.5 0x1234.abcd 77 88\n== not a section ==\n\n");
}

TEST_CASE_FIXTURE(
    Frozen, "saved values, layers and objects of version 1 are read, and a recording carries the values") {
    const std::string printed = "ann \"♥\" 120.5 true\ndoor back door 10.5 deep \"cave\"\ncave_front 2\n";
    CHECK(output_of("data1/level.cart --headless --save-dir data1/saves --record play.input") == printed);
    CHECK(output_of("data1/level.cart --headless --input play.input") == printed);
}

TEST_CASE_FIXTURE(Frozen, "whole cstore saves are migrated once, and then outlast an edit") {
    const std::string options = " --headless --save-dir cstore1/saves";
    shell("mv cstore1/forest.p8 cstore1/лес.p8; cp -R cstore1/saves before");
    CHECK(output_of("cstore1/level.p8" + options) == "8\n");  // It was the hub that stored it.
    CHECK(output_of("cstore1/hub.p8" + options) == "7 8 9\n");
    CHECK(output_of("cstore1/лес.p8" + options) == "5\n");
    CHECK(shell("diff -r before/carts cstore1/saves/carts | grep -vc 'migrated$'").output == "0\n");

    shell("mkdir copy; cp cstore1/*.p8 copy");
    CHECK(output_of("copy/level.p8" + options) == "0\n");
    write("cstore1/hub.p8", replace_all(read("cstore1/hub.p8").value(), "1234", "1235"));
    CHECK(output_of("cstore1/hub.p8" + options) == "7 8 9\n");
}

TEST_CASE_FIXTURE(Frozen, "a recording that holds whole cstore saves replays") {
    CHECK(output_of("cstore1/hub.p8 --headless --input cstore1/hub.input") == "7 8 9\n");
}

TEST_CASE_FIXTURE(Frozen, "a cstore save of ranges is read, from the folder and from a recording") {
    const std::string play = "ranges1/ranges.cart --headless --frames 1";
    CHECK(output_of(play) == "0 0 0\n");
    CHECK(output_of(play + " --save-dir ranges1/saves") == "7 9 5\n");
    CHECK(output_of(play + " --input ranges1/ranges.input") == "7 9 5\n");
}

TEST_CASE_FIXTURE(Frozen, "a test and goldens of version 1 pass") {
    CHECK(output_of("test version1.test.lua").ends_with("1 passed, 0 failed\n"));
}

TEST_CASE_FIXTURE(Frozen, "a recording of version 1 replays") {
    CHECK(output_of("witness.cart --headless --input version1.input") ==
          "save 7, stdin a b, param level 2\n"
          "seed 0x0000.14b7, year 2027, hours 8 10\n"
          "2 buttons 8194\n"
          "4 click 10 20, wheel -1\n"
          "5 typed a, pasted hi!\n"
          "9 end\n");
}

TEST_CASE_FIXTURE(Frozen, "a file of a newer version is refused by name, and left as it is") {
    const std::string newer = "mote cart 2\n== code ==\n";
    write("newer.cart", newer);
    write("newer.p8", "pico-8 cartridge\nversion 44\n__lua__\n");
    write("newer.input", "mote input 2\n");
    const std::pair<std::string, std::string> refusals[] = {
        {"newer.cart --headless", "newer.cart"},
        {"edit newer.cart --headless --frames 1", "newer.cart"},
        {"import newer.cart version1.goldens/screen.png", "newer.cart"},
        {"convert newer.p8 out.cart", "newer.p8"},
        {"witness.cart --headless --input newer.input", "newer.input"},
    };
    for (const auto& refusal : refusals) {
        CAPTURE(refusal.first);
        const Result result = mote(refusal.first);
        CHECK(result.exit == 2);
        CHECK(result.errors.starts_with(refusal.second));
        CHECK(contains(result.errors, refusal.second == "newer.p8" ? "version 44" : "version 2"));
    }
    CHECK(read("newer.cart") == newer);
}
