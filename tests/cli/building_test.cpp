// Carts that build things.
#include <doctest/doctest.h>

#include <algorithm>

#include "runtime/media/png.hpp"
#include "runtime/media/wav.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

const std::string data_cart =
    "pico-8 cartridge\r\nversion 8\r\n__lua__\r\n#include not_yet.lua\r\n__gfx__\r\n" +
    std::string(128, '1') + "\r\n" + std::string(128, '2') + "\r\n__meta:mine__\r\nkept\r\n";

struct Builder : Workspace {
    Result build(const std::string& code, const std::string& options = "--write") const {
        write("game/build.p8", p8_text(code));
        return mote("game/build.p8 --headless " + options);
    }

    Rom rom_of(const std::string& name) const { return load_cart(path(name))->rom; }
    std::string files_in(const std::string& folder) const {
        return shell("cd " + folder + " && find . -type f | cut -c3- | LC_ALL=C sort | xargs").output;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Builder, "a headless run's files go to mote-output, and are the same each time") {
    const std::string code =
        "printh(#ls()) printh('row', 'table.txt') flip() printh('row', 'table.txt') extcmd'screen' "
        "reload(0, 0, 1, 'new') poke(0, @0 + 1) cstore(0, 0, 1, 'new.p8') cstore() save'out/copy'";
    const Result first = build(code, "");
    CHECK(contains(first.errors, "mote: the cart's files are in mote-output/"));
    CHECK(build(code, "").output == first.output);
    CHECK(files_in("mote-output") == "build_0.png new.p8 out/copy.p8 table.txt\n");
    CHECK(read("mote-output/table.txt") == "row\nrow\n");
    CHECK(rom_of("mote-output/new.p8")[0] == 1);
    CHECK(files_in("game") == "build.p8\n");

    CHECK(shell("cd game; for i in 1 2; do \"$MOTE\" build.p8 --headless; done").output == "1\n1\n");
}

TEST_CASE_FIXTURE(Builder, "mote-output is made only for a file, and never with a save folder") {
    CHECK(build("printh'hi' cartdata'x' dset(0, 1) cstore() save() export() import()", "").errors == "");
    CHECK(build("printh('hi', 'log') save'copy' cstore(0, 0, 1, 'other.p8')", "--save-dir saves").errors ==
          "");
    CHECK(shell("ls").output == "game\nsaves\n");
    CHECK(files_in("saves/carts") == "build/copy.p8 build/log.p8l\n");
}

TEST_CASE_FIXTURE(Builder,
                  "cstore changes only its range of a .p8's text, and the old cart is backed up once") {
    write("game/data.p8", data_cart);
    write("game/not_yet.lua", "");
    const std::string code =
        "poke(0, 0x43, 0x65) cstore(64, 0, 1, 'data') flip() cstore(65, 1, 1, 'data.p8')";
    const std::string changed = replace_all(data_cart, "\n2222", "\n3456");
    REQUIRE(build(code, "").exit == 0);
    CHECK(read("mote-output/data.p8") == changed);
    CHECK(read("game/data.p8") == data_cart);

    CHECK(contains(build(code).errors, "game/data.p8: the file that was there is kept as "));
    CHECK(read("game/data.p8") == changed);
    CHECK(build(code).errors == "");
    CHECK(shell("cat .data/mote/backups/*").output == data_cart);
}

TEST_CASE_FIXTURE(Builder, "builds that run at once all keep what they store in one cart") {
    write("store.p8", p8_text("poke(0, 7) cstore(tonum(stat(6)), 0, 1, 'data.p8')"));
    shell(R"(for n in 0 1 2 3 4 5 6 7; do "$MOTE" -x store.p8 -p $n & done; wait)");
    CHECK(std::ranges::count(rom_of("data.p8"), 7) == 8);
}

TEST_CASE_FIXTURE(Builder, "a cart that is edited between two saves of one run is backed up again") {
    write("edit.p8",
          p8_text("poke(0, 1) save'out.p8' flip() serial(0x804, 0x4300, 1) poke(0, 2) save'out.p8'"));
    shell(
        R"((for i in $(seq 900); do test -e out.p8 && break; sleep 0.1; done; echo '-- mine' >>out.p8; echo) |
             "$MOTE" edit.p8 --headless --write)");
    CHECK(contains(shell("cat .data/mote/backups/*").output, "-- mine"));
}

TEST_CASE_FIXTURE(Builder, "a file that the run has read is backed up before the cart writes over it") {
    write("game/table.txt", "x = 1");
    write("game/old.txt", "an old log");
    build("#include table.txt\nprinth('x = 2', 'table.txt', true) printh('new', 'old.txt', true)");
    CHECK(read("game/table.txt") == "x = 2\n");
    CHECK(shell("cat .data/mote/backups/*").output == "x = 1");
}

TEST_CASE_FIXTURE(Builder, "cstore writes each format in place, its own cart too, and keeps no save") {
    write("seed.p8", p8_text("printh'kept'\n__gfx__\n0077"));
    for (const std::string name : {"a.p8.png", "b.p8.rom", "c.cart"}) {
        CAPTURE(name);
        shell("mkdir game; \"$MOTE\" convert seed.p8 game/" + name);
        REQUIRE(
            build("poke(0, 9) cstore(0, 0, 1, '" + name + "') cstore()", "--write --save-dir saves").exit ==
            0);
        CHECK(rom_of("game/" + name)[0] == 9);
        CHECK(rom_of("game/" + name)[1] == 0x77);
        CHECK(mote("--headless game/" + name).output == "kept\n");
        CHECK(rom_of("game/build.p8")[0] == 9);
    }
    CHECK(shell("find saves -type f").output == "");
}

TEST_CASE_FIXTURE(Builder, "a run sees carts as they were when it began, but for what it has stored") {
    const std::string code =
        "printh(#ls() .. reload(0, 0, 1, 'new')) poke(0, 5) cstore(0, 0, 1, 'data.p8') save'new' flip() "
        "printh(#ls() .. reload(0, 0, 1, 'new')) reload(9, 0, 1, 'data') printh(@9)";
    CHECK(build(code).output == "10\n10\n5\n");
    CHECK(build(code).output == "31\n31\n5\n");
}

TEST_CASE_FIXTURE(Builder, "import changes the sheet and the label, and save and export write them") {
    write("game/art.png", encode_png(Bitmap{4, 2, {8, 8, 12, 12, 8, 8, 12, 12}}));
    const Result result = build(
        "import'art.png' import'art.png -x 3 -y 8 -s 2' import'-l art.png' import'gone.png' sset(0, 0, 1)"
        "save'a' export'b.p8.png' export'sheet.png' export'label.png -l' export'c.map.png' export's.wav' "
        "export'd.html' pal(1, 8, 1) pal(8, 0, 1) import'art.png' printh(sget(0, 0))");
    CHECK(result.output == "1\n");
    CHECK(contains(result.errors, "could not find the picture 'gone.png'"));
    CHECK(contains(result.errors, "but not 'd.html'"));
    CHECK(files_in("game") == "a.p8 art.png b.p8.png build.p8 c.map.png label.png s.wav sheet.png\n");

    const Picture sheet = decode_png(read("game/sheet.png").value()).value();
    CHECK(std::vector(sheet.begin(), sheet.begin() + 5) == std::vector<uint8_t>{8, 8, 12, 12, 0});
    CHECK(std::vector(&sheet[8 * 128 + 2], &sheet[8 * 128 + 6]) == std::vector<uint8_t>{0, 8, 12, 0});
    CHECK(decode_png(read("game/label.png").value()).value()[2] == 12);
    CHECK(rom_of("game/a.p8")[1] == 0xcc);
    CHECK((rom_of("game/b.p8.png") == rom_of("game/a.p8")));
    CHECK(load_cart(path("game/a.p8"))->label.value()[0] == 8);
    CHECK(decode_wav(read("game/s.wav").value()).value().size() == 32 * 183);

    write("game/art.png", "not a picture");
    CHECK(contains(build("import'art.png'").errors, "game/art.png: the picture is damaged"));
}

TEST_CASE_FIXTURE(Builder, "a recorded sound is not silent in a run that has no other use for sound") {
    REQUIRE(build("extcmd'audio_rec' ?'\\ac4'\nfor i = 1, 9 do flip() end extcmd'audio_end'", "").exit == 0);
    CHECK(std::ranges::max(decode_wav(read("mote-output/build_0.wav").value()).value()) > 1000);
}

TEST_CASE_FIXTURE(Builder, "a build that cannot write a file in place exits 2") {
    write("game/data.p8", p8_text(""));
    shell("chmod a-w game/data.p8");
    const Result result = build("poke(0, 1) cstore(0, 0, 1, 'data.p8') printh('x', 'log')");
    CHECK(result.exit == 2);
    CHECK(result.errors == "game/data.p8: will not write over a read-only file\n");
    CHECK(read("game/log.p8l") == "x\n");
}

TEST_CASE_FIXTURE(Builder, "a missing cart is named on a blank screen, unless the game goes on") {
    const auto screen_after = [&](const std::string& code) {
        build(code, "--frames 5 --screenshot last.png");
        return read("last.png").value();
    };
    CHECK(screen_after("load'gone'") != screen_after("load'lost'"));
    CHECK(screen_after("load'gone' ?'sorry'") == screen_after("?'sorry'"));
    CHECK(screen_after("load'gone' function _draw() end") == screen_after("function _draw() end"));
}
