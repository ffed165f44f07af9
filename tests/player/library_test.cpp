#include <filesystem>

#include "runtime/platform/output_guard.hpp"
#include "tests/player/home.hpp"

using namespace mote;
using namespace mote::test;

namespace {

struct Games : Workspace {
    Games() {
        write("games/level10.p8", watching_game);
        write("games/Level2.p8", watching_game);
        write("games/38440.p8", p8_text("-- ~ Café Racer ~\n-- by ann\nfunction _draw() end"));
        write("games/puzzles/blocks.cart",
              "mote cart 1\ntitle: Falling\nauthor: Bo\n== code ==\nfunction _draw() end\n");
        write("games/notes.txt", "no cart");
        write("games/.hidden.p8", watching_game);
        write("games/game.goldens/title.png", "");
    }
};

}  // namespace

TEST_CASE_FIXTURE(Games, "the library lists folders and then carts, and a pad goes in and out of them") {
    Sitting now(*this, "games/");
    CHECK(now.listed() == "puzzles* 38440.p8 Level2.p8 level10.p8");
    now.tap("a");
    CHECK(now.listed() == "blocks.cart*");
    now.tap("b down");
    CHECK(now.listed() == "puzzles 38440.p8 Level2.p8 level10.p8*");
    now.hold("a");
    CHECK(now.game() == "level10.p8");
    CHECK(now.buttons() == 0);  // The press that chose it does not reach it.
    now.hold("a", false);
    now.tap("select");
    now.choose("library");
    CHECK(now.listed() == "puzzles 38440.p8 Level2.p8 level10.p8*");
}

TEST_CASE_FIXTURE(Games, "Escape starts nothing, and leads to a way to quit") {
    Sitting now(*this, "games/");
    now.type("right escape escape escape");
    CHECK(!now.session.has_game());
    now.choose("quit");
    CHECK(now.play.is_done());
}

TEST_CASE_FIXTURE(Games, "a search looks in names, titles and authors, in the folders below too") {
    Sitting now(*this, "games/");
    now.type("c a f e");
    CHECK(now.listed() == "38440.p8*");
    now.type("backspace backspace backspace backspace b o");
    CHECK(now.listed() == "blocks.cart*");
    now.type("z");
    CHECK(now.listed() == "");
    now.type("enter escape");
    CHECK(now.listed() == "puzzles* 38440.p8 Level2.p8 level10.p8");

    now.tap("up right down");  // The letters on the screen.
    now.tap("a down a a start");
    CHECK(now.play.library().shelf().words() == "ann");
    now.tap("a");
    CHECK(now.game() == "38440.p8");
}

TEST_CASE_FIXTURE(Games, "the mouse alone searches, marks a favourite, changes the view, plays and quits") {
    Sitting now(*this, "games/");
    now.click(46, 5);
    now.click(108, 90);  // L.
    now.click(46, 90);   // E.
    CHECK(now.listed() == "Level2.p8* level10.p8");
    now.click(60, 40, 2);
    now.click(20, 31);
    now.click(0, 0);
    now.click(20, 5);
    CHECK(now.listed() == "level10.p8*");
    now.click(107, 5);
    CHECK(read("saves/library.txt")->ends_with("view list\n"));
    now.click(30, 24);
    CHECK(now.game() == "level10.p8");
    now.click(30, 24, 2);
    now.click(20, 67);
    CHECK(now.play.is_done());
}

TEST_CASE_FIXTURE(Games, "folders, favourites and the last play are there in a later run") {
    int updates = 0;
    {
        Sitting first(*this, "games/");
        first.tap("left left right right start");
        first.choose("favourite");
        first.choose("play");
        first.wait(100);
        updates = first.updates();
    }
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(path(""));
    Sitting later(*this, "");
    std::filesystem::current_path(before);
    CHECK(later.listed() == "Level2.p8*");
    later.tap("r1");
    CHECK(later.listed() == "Level2.p8*");
    later.tap("up right");
    CHECK(later.listed().starts_with("games*"));
    later.tap("left left down a");
    REQUIRE(later.menu().is_open());
    CHECK(later.menu().selected_entry().card().picture.value()[0] == 3);
    later.choose("continue");
    CHECK(later.updates() > updates);
}

TEST_CASE_FIXTURE(Games, "two Motes keep each other's favourites") {
    Sitting one(*this, "games/"), other(*this, "games/");
    one.tap("right start down a");
    other.tap("down start down a");
    CHECK(LibraryMemory(path("saves")).all(remembered::favourite) ==
          std::vector{path("games/level10.p8"), path("games/38440.p8")});
}

TEST_CASE_FIXTURE(Games, "a game that was named on the command line leads to the library of its folder") {
    Sitting now(*this, "games/Level2.p8");
    now.play.handle({.symbol = 'l', .command = true});
    now.settle();
    CHECK(now.listed() == "puzzles 38440.p8 Level2.p8* level10.p8");
}

TEST_CASE("the parts of a game are left out of the library, until they are asked for") {
    const Workspace home;
    home.write("games/a_level.p8", p8_text("function _draw() end"));
    home.write("games/music.p8", p8_text(""));
    home.write("games/quest.p8", p8_text("reload(0, 0, 1, 'music.p8') function _update() load'a_level' end"));
    Sitting now(home, "games/");
    CHECK(now.listed() == "quest.p8*");
    now.tap("start");
    now.choose("show parts");
    CHECK(now.listed() == "a_level.p8 music.p8 quest.p8*");
}

TEST_CASE("a search puts the game of that very name first") {
    const Workspace home;
    home.write("games/b.p8", p8_text("-- conquest\nb = 1"));
    home.write("games/c.p8", p8_text("-- quest 2\nc = 1"));
    home.write("games/quest.p8", p8_text("d = 1"));
    home.write("games/a.p8", p8_text("-- other\n-- a mod of quest\na = 1"));
    Sitting now(home, "games/");
    now.type("q u e s t");
    CHECK(now.listed() == "quest.p8* c.p8 b.p8 a.p8");
}

TEST_CASE("a broken cart is listed with its cause, and a cart that never ends holds nothing up") {
    const Workspace home;
    home.write("games/a.p8", p8_text("x = = 1"));
    home.write("games/b.cart", "mote cart 1\n== sprit a ==\n");
    home.write("games/c.p8", p8_text("while true do end"));
    home.write("games/d.zip", "PK");
    home.shell("mkfifo games/pipe.p8; ln -s . games/loop");
    Sitting now(home, "games/");
    CHECK(now.listed() == "loop* a.p8 b.cart c.p8 d.zip");
    now.tap("right a");
    CHECK(now.play.library().message().starts_with("a.p8:4: "));
    now.tap("b right a");
    CHECK(now.play.library().message().starts_with("b.cart:2:4: unknown kind"));
    now.tap("b");
    now.type(".");
    CHECK(now.listed() == "a.p8* b.cart c.p8 d.zip");
}

TEST_CASE("a zip of one game plays, and one of several opens as a folder") {
    const Workspace home;
    home.write("one/main.p8", watching_game);
    home.write("two/other.p8", watching_game);
    home.shell(
        "mkdir games; python3 -m zipfile -c games/one.zip one; python3 -m zipfile -c games/two.zip one two");
    Sitting now(home, "games/");
    now.tap("right a");
    CHECK(now.listed() == "main.p8* other.p8");
    now.tap("b left a");
    CHECK(now.session.options().cart == home.path("games/one.zip/one/main.p8"));
}

TEST_CASE("of 5,000 carts, all are listed, and only those in view are read") {
    const Workspace home;
    const auto name = [&](int number) { return home.path("games/" + std::to_string(number) + ".p8"); };
    home.write("games/0.p8", watching_game);
    for (int number = 1; number < 5000; ++number) std::filesystem::copy_file(name(0), name(number));

    const OutputGuard reads({}, {}, {});
    Sitting now(home, "games/");
    now.type("end");
    CHECK(now.play.library().shelf().selected_file()->name == "4999.p8");
    int count = 0;
    for (int number = 0; number < 5000; ++number) count += OutputGuard::is_used(name(number)) ? 1 : 0;
    CHECK(count == 9 + 5);  // Two rows and one ahead, and then the last two.

    now.wheel = 3;
    now.settle();
    CHECK(now.play.library().shelf().selected_file()->name == "4990.p8");
}
