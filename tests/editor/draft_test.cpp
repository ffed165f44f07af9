#include "tools/editor/editing/draft.hpp"

#include <doctest/doctest.h>

#include <filesystem>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/limits.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;
using namespace mote::editor;

namespace {

const std::string drafted_game = R"(mote cart 1
== code ==
x = 1

-- The hero.
== sprite hero x-pivot=1 ==
-- Two eyes.
  7.7

== map room #=wall -=hero ==
#-#
\--#

== sprite wall ==
55

== sound beep ==
a4   c5

== music tune ==
beep
)";

struct DraftFixture : Workspace {
    Draft draft{write("game.cart", drafted_game)};

    void paint(int sprite, int colour) {
        draft.edit().assets.sprites[sprite].frames[0].pixels[0] = colour;
        draft.commit();
    }
    // Leaves its work behind as a killed editor does, since a running one keeps its own file locked.
    void leave_backup() {
        draft.back_up();
        std::filesystem::copy_file(draft.backup_path(), path("left"));
        draft.drop_backup();
        std::filesystem::rename(path("left"), path("game.cart.unsaved"));
    }
    std::string saved() {
        REQUIRE(draft.save());
        return *read("game.cart");
    }
};

}  // namespace

TEST_CASE("opening and saving each bundled cart changes no byte") {
    const Workspace folder;
    int carts = 0;
    for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/carts")) {
        if (entry.path().extension() != ".cart" && entry.path().extension() != ".p8") continue;
        const std::string bytes = read_file(entry.path().string());
        Draft draft(folder.write("copy", bytes));
        CHECK(draft.save());
        CHECK(folder.read("copy") == bytes);
        ++carts;
    }
    CHECK(carts >= 5);
}

TEST_CASE_FIXTURE(DraftFixture, "saving rewrites only the section that changed, and keeps its comments") {
    paint(0, 8);
    CHECK(saved() == replace_all(drafted_game, "7.7", "8.7"));
}

TEST_CASE_FIXTURE(DraftFixture, "undo goes back to the very bytes, and redo comes forward") {
    paint(0, 8);
    paint(1, 9);
    CHECK((draft.undo() && draft.undo() && !draft.undo()));
    CHECK(draft.bytes() == drafted_game);
    CHECK(draft.redo());
    CHECK(draft.bytes() == replace_all(drafted_game, "7.7", "8.7"));
    paint(1, 3);
    CHECK_FALSE(draft.redo());
}

TEST_CASE_FIXTURE(DraftFixture, "a map keeps its keys, and gains one for a new sprite") {
    draft.edit().assets.maps[0].cells[0] = static_cast<int16_t>(draft.edit().add(Kind::sprite, "coin"));
    CHECK(contains(saved(), "== map room #=wall -=hero C=coin ==\nC-#\n\\--#\n"));
}

TEST_CASE_FIXTURE(DraftFixture, "a renamed asset keeps its place, and what uses it follows") {
    draft.edit().rename(Kind::sprite, 1, "brick");
    CHECK(saved() == replace_all(drafted_game, "wall", "brick"));
    draft.edit().rename(Kind::sound, 0, "boop");
    CHECK(contains(saved(), "== music tune ==\nboop"));
    CHECK_THROWS_AS(draft.edit().rename(Kind::sprite, 1, "hero"), Refusal);
    CHECK_THROWS_AS(draft.edit().rename(Kind::sprite, 1, "2x"), Refusal);
}

TEST_CASE_FIXTURE(DraftFixture, "a deleted sprite leaves its cells empty") {
    draft.edit().remove(Kind::sprite, 0);
    CHECK(contains(saved(), "== map room #=wall ==\n#.#\n..#\n"));
}

TEST_CASE_FIXTURE(DraftFixture, "resizing keeps the top left, within the format's limits") {
    draft.edit().resize(Kind::sprite, 1, {3, 2});
    CHECK(contains(saved(), "== sprite wall ==\n55.\n...\n"));
    CHECK_THROWS_AS(draft.edit().resize(Kind::sprite, 1, {0, 2}), Refusal);
    CHECK_THROWS_AS(draft.edit().resize(Kind::map, 0, {4096, 4096}), Refusal);
    CHECK_THROWS_AS(draft.edit().resize(Kind::sound, 0, {257, 1}), Refusal);
}

TEST_CASE_FIXTURE(DraftFixture, "saving takes up what was changed from outside") {
    paint(0, 8);
    const std::string theirs = replace_all(replace_all(drafted_game, "x = 1", "x = 2"), "55", "66");
    write("game.cart", theirs);
    CHECK(saved() == replace_all(theirs, "7.7", "8.7"));
}

TEST_CASE_FIXTURE(DraftFixture, "when both sides change one asset, the user chooses") {
    paint(0, 8);
    paint(1, 9);
    const std::string theirs = replace_all(drafted_game, "55", "66");
    write("game.cart", theirs);
    CHECK_FALSE(draft.save());
    CHECK(draft.conflict() == "sprite wall");
    CHECK(read("game.cart") == theirs);

    std::string wall = "66";
    SUBCASE("theirs") {
        draft.settle(Side::theirs);
    }
    SUBCASE("mine") {
        draft.settle(Side::mine);
        wall = "95";
    }
    CHECK(saved() == replace_all(replace_all(drafted_game, "55", wall), "7.7", "8.7"));
}

TEST_CASE_FIXTURE(DraftFixture, "using a sprite that the other side has removed is a conflict") {
    const std::string with_spare = drafted_game + "\n== sprite spare ==\n1\n";
    write("game.cart", with_spare);
    CHECK(draft.follow_file());
    draft.edit().assets.maps[0].cells[0] = 2;
    write("game.cart", drafted_game);
    CHECK_FALSE(draft.save());
    draft.settle(Side::mine);
    CHECK(contains(saved(), "== sprite spare =="));
}

TEST_CASE_FIXTURE(DraftFixture, "settling who keeps a removed sprite loses no other change of either side") {
    draft.edit().remove(Kind::sprite, 1);
    paint(0, 8);
    write("game.cart", drafted_game + "\n== map cave w=wall ==\nw\n");
    CHECK_FALSE(draft.save());
    CHECK(draft.conflict() == "sprite wall");
    SUBCASE("mine") {
        draft.settle(Side::mine);
        CHECK(contains(saved(), "== map cave ==\n.\n"));
    }
    SUBCASE("theirs") {
        draft.settle(Side::theirs);
        CHECK(contains(saved(), "== map cave w=wall ==\nw\n"));
    }
    CHECK(contains(saved(), "8.7"));
}

TEST_CASE_FIXTURE(DraftFixture, "a renamed asset keeps its comments through a change from outside") {
    draft.edit().rename(Kind::sprite, 0, "star");
    const std::string theirs = replace_all(drafted_game, "55", "66");
    write("game.cart", theirs);
    CHECK(saved() == replace_all(replace_all(theirs, "sprite hero", "sprite star"), "=hero", "=star"));
}

TEST_CASE_FIXTURE(DraftFixture, "undoing a saved deletion and renaming brings back the very bytes") {
    draft.edit().rename(Kind::sound, 0, "boop");
    draft.commit();
    draft.edit().remove(Kind::sprite, 0);
    CHECK_FALSE(contains(saved(), "Two eyes"));
    CHECK((draft.undo() && draft.undo()));
    CHECK(saved() == drafted_game);
}

TEST_CASE_FIXTURE(DraftFixture, "undo does not bring back code that has been changed from outside") {
    paint(0, 8);
    write("game.cart", replace_all(saved(), "x = 1", "x = 2"));
    CHECK(draft.follow_file());
    CHECK(draft.undo());
    CHECK(saved() == replace_all(drafted_game, "x = 1", "x = 2"));
}

TEST_CASE_FIXTURE(DraftFixture, "a deleted file is unsaved work, code and all") {
    std::filesystem::remove(path("game.cart"));
    draft.follow_file();
    CHECK(draft.is_unsaved());
    leave_backup();
    Draft next(path("game.cart"));
    REQUIRE(next.adopt_backup());
    next.restore_backup();
    CHECK(next.is_unsaved());
    CHECK(next.save());
    CHECK(read("game.cart") == drafted_game);
}

TEST_CASE_FIXTURE(DraftFixture, "a file that cannot be read is not written over") {
    paint(0, 8);
    std::filesystem::remove(path("game.cart"));
    write("game.cart/inside", "");
    CHECK_THROWS_AS(draft.save(), FileError);
    CHECK(draft.is_unsaved());
}

TEST_CASE_FIXTURE(DraftFixture, "a backup that could not be written is tried again") {
    paint(0, 8);
    write("game.cart.unsaved/in_the_way", "");
    CHECK_THROWS_AS(draft.back_up(), FileError);
    std::filesystem::remove_all(path("game.cart.unsaved"));
    draft.back_up();
    CHECK(draft.has_backup());
}

TEST_CASE_FIXTURE(DraftFixture, "a backup may be larger than a cart may") {
    const std::string large = drafted_game + "-- " + std::string(limit::file_size.most / 2, 'x') + "\n";
    write("game.cart", large);
    paint(0, 8);
    draft.follow_file();
    leave_backup();
    Draft next(path("game.cart"));
    REQUIRE(next.adopt_backup());
    next.restore_backup();
    CHECK(next.content() == draft.content());
}

TEST_CASE_FIXTURE(DraftFixture, "sprites cannot outgrow the file") {
    draft.edit().resize(Kind::sprite, 0, {1024, 1024});
    for (int i = 0; i < 6; ++i) draft.edit().add_frame({});
    CHECK_THROWS_AS(draft.edit().add_frame({}), Refusal);
    CHECK_THROWS_AS(draft.edit().duplicate(Kind::sprite, 0, "twin"), Refusal);
}

TEST_CASE_FIXTURE(DraftFixture, "a new sound that is saved before it has notes is not muted") {
    draft.edit().add(Kind::sound, "hush");
    CHECK(contains(saved(), "== sound hush wave=triangle speed=8 volume=5 =="));
}

TEST_CASE_FIXTURE(DraftFixture, "a file with a mistake in it is not written over") {
    paint(0, 8);
    const std::string broken = replace_all(drafted_game, "55", "5z");
    write("game.cart", broken);
    CHECK_THROWS_AS(draft.save(), CartError);
    CHECK(read("game.cart") == broken);
    CHECK(draft.is_unsaved());
}

TEST_CASE_FIXTURE(DraftFixture, "a backup is restored onto the file as it is now") {
    paint(0, 8);
    leave_backup();
    const std::string theirs = replace_all(drafted_game, "55", "66");
    Draft next(write("game.cart", theirs));
    REQUIRE(next.adopt_backup());
    next.restore_backup();
    CHECK(next.save());
    CHECK(read("game.cart") == replace_all(theirs, "7.7", "8.7"));
    CHECK_FALSE(next.has_backup());
}

TEST_CASE("a .p8 changes only in the sections that were edited") {
    const Workspace folder;
    const std::string head = "pico-8 cartridge\r\nversion 8\r\n__lua__\r\nx=1\r\n",
                      tail = "\r\n__map__\r\n0102\r\n";
    Draft draft(folder.write("game.p8", head + "__gfx__\r\n12\r\n" + tail));
    Grid picture = draft.content().picture({});
    picture.set({2, 0}, 12);
    draft.edit().set_picture({}, picture);
    const std::string drawn = head + "__gfx__\r\n12c" + std::string(125, '0') + "\r\n" + tail;
    CHECK(draft.bytes() == drawn);

    draft.edit().set_patterns(0, {{.sounds = {3, -1, -1, -1}, .stop = true}});
    CHECK(draft.bytes() == drawn + "__music__\r\n04 03424344\r\n");
}

TEST_CASE("the lower half of a numbered map is the lower half of the sheet") {
    Content content{.is_numbered = true};
    Grid map = content.map(0);
    map.set({0, 32}, 0x21);
    content.set_map(0, map);
    CHECK(Spelling::of_colours().write(content.picture({128}).part({0, 0, 3, 1})) == "120\n");
}
