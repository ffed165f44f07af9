// The programs and zips that mote export writes. The player here is this build's own; portable.sh has the
// real ones.
#include <doctest/doctest.h>

#include "runtime/base/little_endian.hpp"
#include "runtime/hosts/play/icons.hpp"
#include "runtime/media/png.hpp"
#include "runtime/session/disk/zip_folder.hpp"
#include "runtime/session/run/state_files.hpp"
#include "tests/player/home.hpp"
#include "tools/export/pe_resources.hpp"
#include "tools/export/program.hpp"

using namespace mote;

namespace {

// A mote laid out as an installed one, and a game that uses every kind of file, from above its own folder
// too.
struct Author : Workspace {
    Author() {
        REQUIRE(shell("mkdir -p bin/players && cp '" MOTE_FILE "' bin/mote && cp '" MOTE_PLAYER
                      "' bin/players/player.bin")
                    .exit == 0);
        write("bin/web/player.html", read_file(MOTE_SOURCE_DIR "/runtime/hosts/web/page/page.html"));
        write(
            "work/game/zoo.p8",
            p8_text(
                "-- zoo\n-- ann\n#include ../../lib/words.lua\nif (stat(6)=='') load('main')\nprinth(word)"));
        write("lib/words.lua", "word='back again'");
        write("work/game/main.p8", p8_text("reload(0,0,1,'/shared/art') import('dot.png -x 8')\n"
                                           "for i=1,9 do cls(rnd(16)) spr(0) spr(1,9,9) flip() end\n"
                                           "printh(@0 .. ' ' .. sget(8,0)) load('zoo', nil, 'again')"));
        write("work/game/dot.png", encode_png(Bitmap{1, 1, {12}}));
        write("work/shared/art.p8", p8_text("unfinished=true") + "__gfx__\n70\n");
        write("work/game/draft.p8", p8_text("--"));
    }

    Result run(const std::string& command) const { return shell(MOTE_EMULATOR " " + command); }
    Result ship(const std::string& arguments) const { return run("bin/mote export " + arguments); }
    Result ship_zoo(const std::string& output) const {
        return ship("work/game/zoo.p8 " + output + " --root work");
    }

    // All that a headless run shows, plays and prints.
    std::string play_of(const std::string& command) const {
        const Result result = run(command + " --headless --frames 30 --seed 5 --dump-frames f --wav w");
        REQUIRE(result.exit == 0);
        CHECK(result.errors == "");
        return result.output + read("f").value() + read("w").value();
    }

    void check_plays_as_zoo(const std::string& command) const {
        const std::string expected = play_of("bin/mote work/game/zoo.p8 --root work");
        REQUIRE(expected.starts_with("7 12\nback again\n"));
        CHECK((play_of(command) == expected));
    }

    NativeGame native(const std::string& name, const std::string& code) const {
        return native_game_of(gather(write(name, p8_text(code)), ""), "");
    }
};

// The headers of a 64-bit program whose two sections are its resources, which are blank, and its relocations.
std::string smallest_windows_program() {
    std::string program(0x600, '\0');
    const auto set = [&](size_t place, const std::string& bytes) {
        program.replace(place, bytes.size(), bytes);
    };
    set(0, "MZ");
    set(0x3c, little_endian<4>({0x40, 'P' | 'E' << 8}) + little_endian<2>({0x8664, 2}));
    set(0x54, little_endian<2>({240, 0, 0x20b}));
    set(0x78, little_endian<4>({0x1000, 0x200}));
    set(0xd8, little_endian<4>({0x1000, 16, 0, 0, 0, 0, 0x2000, 5}));
    set(0x150, little_endian<4>({16, 0x1000, 0x200, 0x200}));
    set(0x178, little_endian<4>({5, 0x2000, 0x200, 0x400}));
    set(0x400, "reloc");
    return program;
}

}  // namespace

TEST_CASE_FIXTURE(Author, "a program plays as its cart does, wherever it is, and is the same each time") {
    const Result result = ship_zoo("zoo.bin");
    REQUIRE(result.exit == 0);
    CHECK(result.output.ends_with(
        " KB, with\n  game/zoo.p8\n    ../lib/words.lua (included)\n  game/main.p8\n"
        "  shared/art.p8 (data only)\n  game/dot.png\nIts saves go by the id \"zoo / ann\".\n"));
    CHECK(contains(result.errors, "only for tests"));
    REQUIRE(ship(path("work/game/zoo.p8") + " again.bin --root " + path("work")).exit == 0);
    CHECK((read("again.bin") == read("zoo.bin")));

    REQUIRE(shell("mkdir 'far away' && mv zoo.bin 'far away/other' && ln -s 'far away/other' link").exit ==
            0);
    check_plays_as_zoo("./link");
    REQUIRE(run("bin/mote work/game/zoo.p8 --root work --headless --frames 30 --record z.input").exit == 0);
    const Result replayed = shell("rm -r work lib && " MOTE_EMULATOR " ./link --headless --input z.input");
    CHECK(replayed.output + replayed.errors == "7 12\nback again\n");
}

TEST_CASE_FIXTURE(Author, "a program has the exit codes of mote run, keeps saves, and shows its licences") {
    write("a.p8", p8_text("cartdata('a') dset(0,dget(0)+1) reload(1,0,1) poke(1,@1+1) cstore(0,1,1)\n"
                          "printh(dget(0)..' '..@1) assert(dget(0)<3)"));
    REQUIRE(ship("a.p8 a.bin").exit == 0);
    CHECK(run("./a.bin --headless --save-dir saves").output == "1 1\n");
    write("a.p8", replace_all(read("a.p8").value(), "<3", "<=2"));
    REQUIRE(ship("a.p8 new.bin").exit == 0);
    CHECK(run("./new.bin --headless --save-dir saves").output == "2 2\n");
    const Result failed = run("./new.bin --headless --save-dir saves");
    CHECK(failed.exit == 1);
    CHECK(failed.errors.starts_with("a.p8:5:"));

    for (const char* wrong : {"--watch", "a.p8", "--frames", "--frames -1", "--seed x", "--input none",
                              "--wav a.p8", "--screenshot a.bin"})
        CHECK(run(std::string("./a.bin --headless ") + wrong).exit == 2);
    CHECK(contains(run("./a.bin --help").output, path(".data/mote/games/a _ a-")));
    const std::string licences = run("./a.bin --licences").output;
    CHECK(contains(licences, read_file(MOTE_SOURCE_DIR "/LICENSE")));
    CHECK(contains(licences, "Lua.org, PUC-Rio.\n\nPermission is hereby granted"));
}

TEST_CASE_FIXTURE(Author, "a damaged program says so") {
    REQUIRE(ship_zoo("zoo.bin").exit == 0);
    const std::string whole = read("zoo.bin").value(), player = read("bin/players/player.bin").value();
    std::vector<std::string> damaged{player, whole.substr(0, whole.size() - 1), whole + "more"};
    for (const size_t place : {player.size() - 1, player.size() + 9, whole.size() - 28, whole.size() - 1})
        damaged.emplace_back(whole)[place] ^= 1;
    for (const std::string& bytes : damaged) {
        write("zoo.bin", bytes);
        const Result result = run("./zoo.bin --headless --frames 1");
        CHECK(result.exit == 2);
        CHECK(result.errors.starts_with("zoo.bin: this game is damaged: "));
    }
}

TEST_CASE_FIXTURE(Author, "export says how to get a native player that is missing or of another version") {
    const auto check_refused = [&](const std::string& output, const char* why) {
        const Result result = ship_zoo(output);
        CHECK(result.exit == 2);
        CHECK(contains(result.errors, why));
        CHECK(contains(result.errors, "`make players`"));
        CHECK(!read(output));
    };
    check_refused("zoo.exe", "needs players/player.exe");
    const std::string player = read("bin/players/player.bin").value();
    write("bin/players/player.exe", player);
    check_refused("zoo.exe", "cannot use ");
    write("bin/players/player.bin", replace_all(player, player_mark(), "Mote 0.0.1, bundle 01"));
    check_refused("zoo.bin", "another version of Mote");
}

TEST_CASE_FIXTURE(Author, "every export stops until the author names the carts that a computed load needs") {
    write("menu/menu.p8", p8_text("load('level '..flr(1))"));
    write("menu/level 1.p8", p8_text("printh'one'"));
    write("menu/draft.p8", p8_text("--"));
    for (const std::string output : {"a.html", "a.zip", "a.exe", "a.bin"}) {
        const Result result = ship("menu/menu.p8 " + output);
        CHECK(result.exit == 2);
        CHECK(contains(result.errors, "\n  menu/draft.p8\n"));
        CHECK(contains(result.errors, "\n  mote export menu/menu.p8 " + output + " --with "));
        CHECK(!read(output));
    }
    const Result named = ship("menu/menu.p8 a.bin --with 'menu/level 1.p8'");
    CHECK(contains(named.output,
                   "with\n  menu.p8\n  level 1.p8\nLeft out, since neither the code nor --with names them:\n "
                   " menu/draft.p8\n"));
    CHECK(run("./a.bin --headless").output == "one\n");
    CHECK(contains(ship("menu/menu.p8 a.html --with menu/menu.p8").output, "with\n  menu.p8\nLeft out"));
}

TEST_CASE_FIXTURE(Author, "a zip holds the page and the game's files, and plays as the cart does") {
    const Result result = ship_zoo("game.zip");
    REQUIRE(result.exit == 0);
    CHECK(contains(result.output,
                   "  work/shared/art.p8 (with its code, though the game reads only its data)\n"));
    check_plays_as_zoo("bin/mote game.zip");

    REQUIRE(ship_zoo("game.html").exit == 0);
    ZipFolder zip(path("game.zip"));
    CHECK(zip.files().size() == 7);
    CHECK((zip.read("index.html") == read("game.html")));
    for (const char* name : {"lib/words.lua", "work/game/dot.png", "work/game/main.p8", "work/game/zoo.p8",
                             "work/shared/art.p8"})
        CHECK(zip.read(name) == read(name));

    const auto first = read("game.zip");
    REQUIRE(shell("touch -t 200101010101 work/game/*; TZ=JST-9 " MOTE_EMULATOR
                  " bin/mote export game.zip again.zip")
                .exit == 0);
    REQUIRE(ship_zoo("game.zip").exit == 0);
    CHECK((read("again.zip") == first));
    CHECK((read("game.zip") == first));
}

TEST_CASE_FIXTURE(Author, "a zip replaces only an earlier export, and holds no game that it could not play") {
    REQUIRE(ship_zoo("game.zip").exit == 0);
    REQUIRE(shell("zip -q mine.zip work/game/draft.p8").exit == 0);
    CHECK(contains(ship_zoo("mine.zip").errors, "a zip"));
    CHECK(ship("game.zip game.zip").exit == 2);
    write("a.p8", p8_text("#include " + path("lib/words.lua")));
    CHECK(contains(ship("a.p8 a.zip").errors, "it would not be found in a zip"));
    CHECK(!read("a.zip"));
}

TEST_CASE_FIXTURE(Author, "a program's id is not one that other games have by chance") {
    CHECK(native("a.p8", "-- zoo\n-- ann").id == "zoo / ann");
    CHECK(native("main.p8", "-------\ncartdata('ann_zoo')").id == "main / ann_zoo");
    const NativeGame nameless = native("main.p8", "-------\ncls()");
    CHECK(nameless.id == "");
    CHECK(nameless.title == "main");

    const auto folder_of_saves = [&](const std::string& program) {
        REQUIRE(ship("main.p8 " + program).exit == 0);
        const std::string help = run("./" + program + " --help").output;
        return help.substr(help.find("/games/"));
    };
    CHECK(folder_of_saves("one.bin") != folder_of_saves("two.bin"));
}

TEST_CASE_FIXTURE(Author, "a program's icon is the label, or else an early frame, or else Mote's") {
    CHECK(native("a.p8", "cls(2) pset(0,0,9)\n__label__\n3").icon.pixels[0] == 3);
    CHECK(native("a.p8", "flip() flip() cls(2) pset(0,0,9) flip() cls() flip()").icon.pixels[0] == 9);
    CHECK((native("a.p8", "cls(2) flip() error()").icon == mote_icon()));
    const Bitmap half_white{2, 2, {7, Bitmap::transparent, 7, Bitmap::transparent}};
    CHECK(icon_pixels(half_white, 1) == std::vector<uint32_t>{0x7ffff1e8});
}

TEST_CASE_FIXTURE(Author,
                  "a Windows program gets icons and a title, and keeps its manifest and relocations") {
    const std::string manifest = std::string(player_mark()) + '\0';
    const std::string player =
        with_resources(smallest_windows_program(), {{ResourceType::manifest, {{1, manifest}}}});
    NativeGame game = native("a.p8", "cls(8) pset(64,64,0)");
    game.title = "лес";
    const std::string exported = make_program(player, System::windows, game);
    CHECK(read_native_game(exported).title == "лес");

    const size_t relocations = little_endian_at<4>(exported, 0x184);
    CHECK(exported.substr(relocations, 5) == "reloc");
    CHECK(little_endian_at<4>(exported, 0xf0) >= 0x1000 + relocations - 0x200);
    Resources resources = resources_of(exported.substr(0, relocations + 0x200));
    CHECK(resources[ResourceType::manifest][1] == manifest);
    CHECK(resources[ResourceType::icon].size() == 7);
    CHECK(little_endian_at<4>(resources[ResourceType::icon][1], 40) == 0xffff004d);
    CHECK(contains(resources[ResourceType::version][1], little_endian<2>({0x43b, 0x435, 0x441, 0})));
    for (size_t size = 0; size < player.size(); size += 7)
        CHECK_THROWS_AS(resources_of(player.substr(0, size)), BadData);
}

TEST_CASE_FIXTURE(Workspace, "a shipped game has slots and licences, and nothing for authors") {
    const std::string cart =
        write("a.p8", p8_text("function _update60() poke2(0x4310,%0x4310+1) assert(not btn(5)) end"));
    const auto shipped = std::make_shared<const ShippedGame>(
        ShippedGame{gather(cart, "").bundle, {{"Lua", "One\nline.\n\nTwo."}}});
    std::remove(cart.c_str());
    test::Sitting now(*this, "", {.cart = "a.p8", .shipped = shipped});
    const auto labels = [&] {
        std::string all;
        for (const auto& entry : now.menu().page().entries) all += entry.label + "|";
        return all;
    };
    for (const char32_t key : {'d', 'l', '7'}) now.play.handle({.symbol = key, .command = true});
    CHECK(now.session.has_game());
    CHECK(!now.play.prompt().is_open());
    now.type("f12");
    CHECK(labels() == "save|load|controls|options|licences|quit|");
    now.choose("licences");
    now.choose("Lua");
    CHECK(labels() == "one line.||two.|");

    now.type("f12 f7");
    now.wait(100);
    const int later = now.updates();
    now.session.go_on_from(
        now.session.read_own_state("quick", unpack_state(now.session.slots()->read(slot::quick).value())));
    CHECK(now.updates() < later - 90);
    now.type("x");
    CHECK(now.session.console().failure());
    CHECK(!now.play.prompt().is_open());
    CHECK(shell("ls -R saves | grep -e library -e failures").output == "");
}
