// Which game a cstore save belongs to, as games are edited, moved and renamed.
#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Storing : Workspace {
    // Prints the byte, and stores the parameter there if there is one.
    const std::string own =
        "printh(@0x2000) if (stat(6) != '') poke(0x2000, stat(6)) cstore(0x2000, 0x2000, 1)";
    const std::string shared =
        "reload(0, 0, 1, 'data.p8') printh(@0) if (stat(6) != '') poke(0, stat(6)) cstore(0, 0, 1, "
        "'data.p8')";

    std::string with_id(const std::string& id) const {
        return "mote cart 1\nid: " + id + "\n== code ==\n" + own;
    }

    std::string play(const std::string& cart, const std::string& more = "") const {
        const Result result = mote(cart + " --headless --save-dir saves " + more);
        CHECK(result.exit == 0);
        return std::string(trim(replace_all(result.output, "\n", " ")));
    }
    void store(const std::string& cart, int value) const { play(cart, "--param " + std::to_string(value)); }
};

}  // namespace

TEST_CASE_FIXTURE(Storing, "a cstore save outlasts an edit to another part of the cart, and then a move") {
    write("a/game.p8", p8_text(own + "\n__gfx__\n1"));
    store("a/game.p8", 7);
    write("a/game.p8", p8_text(own + "\n__gfx__\n2"));
    CHECK(play("a/game.p8") == "7");
    CHECK(play("./a/../a/game.p8 --root .") == "7");
    shell("mv a b");
    CHECK(play("b/game.p8") == "7");
}

TEST_CASE_FIXTURE(Storing, "carts side by side see what each stores into a third, which need not exist") {
    SUBCASE("it exists") write("a/data.p8", p8_text("\n__gfx__\n1"));
    SUBCASE("it does not") {}
    write("a/one.p8", p8_text(shared));
    write("a/two.p8", p8_text(shared + "\n__gfx__\n3"));
    write("other/three.p8", p8_text(shared));
    store("a/one.p8", 7);
    CHECK(play("a/two.p8") == "7");
    shell("mv a b");
    CHECK(play("other/three.p8") == "0");
    CHECK(play("b/one.p8") == "7");
}

TEST_CASE_FIXTURE(Storing, "carts of other names, stems, scripts or folders have saves of their own") {
    const std::vector<std::string> carts{"лес.p8", "дом.p8", "a_b.p8", "a+b.p8", "a.p8", "a.lua", "sub/a.p8"};
    for (int value = 0; const std::string& cart : carts) {
        write(cart, p8_text(own + " printh(stat(6), 'log')"));
        CHECK(play(cart, "--param " + std::to_string(++value)) == "0");
    }
    for (int value = 0; const std::string& cart : carts) CHECK(play(cart) == std::to_string(++value));
    CHECK(read("saves/carts/лес/log.p8l") == "1\n");
}

TEST_CASE_FIXTURE(Storing, "a save is not adopted by a copy of its game, nor by another game of its name") {
    write("a/game.p8", p8_text(own + "\n__gfx__\n1"));
    store("a/game.p8", 7);
    shell("cp -R a copy");
    CHECK(play("copy/game.p8") == "0");
    shell("rm -r a");
    write("other/game.p8", p8_text(own + "\n__gfx__\n2"));
    CHECK(play("other/game.p8") == "0");
}

TEST_CASE_FIXTURE(Storing, "a game with an id keeps its save in any folder, and under a new name") {
    write("a/game.cart", with_id("mine"));
    write("a/level.cart", with_id("mine"));
    store("a/game.cart", 7);
    CHECK(play("a/level.cart") == "0");
    shell("cp -R a b && mv b/game.cart b/final.cart");
    CHECK(play("b/final.cart") == "7");
    write("b/final.cart", with_id("theirs"));
    CHECK(play("b/final.cart") == "0");
}

TEST_CASE_FIXTURE(Storing, "a game keeps its save when it is given an id") {
    write("game.cart", with_id(""));
    store("game.cart", 7);
    write("game.cart", with_id("mine"));
    CHECK(play("game.cart") == "7");
    write("far/game.cart", with_id("mine"));
    CHECK(play("far/game.cart") == "7");
}

TEST_CASE_FIXTURE(Storing, "a cart cannot reach the save of a game outside its root") {
    write("a/game.p8", p8_text(own));
    store("a/game.p8", 7);
    write("b/spy.p8",
          p8_text("reload(0, 0x2000, 1, '../a/game.p8') printh(@0) cstore(0x2000, 0, 1, '../a/game.p8')"));
    CHECK(play("b/spy.p8") == "0");
    CHECK(play("a/game.p8") == "7");
}

TEST_CASE_FIXTURE(Storing,
                  "a recording holds the save but not where the game lay, and replays under any name") {
    write("a/game.p8", p8_text(own));
    store("a/game.p8", 7);
    play("a/game.p8", "--record play.input");
    CHECK(!contains(read("play.input").value(), "a/game"));
    shell("rm -r saves; mv a/game.p8 renamed.p8");
    CHECK(play("renamed.p8", "--input play.input") == "7");
}

TEST_CASE_FIXTURE(Storing, "eight plays at once keep the slots of all") {
    write("game.p8", p8_text("cartdata'x' for i = 1, 99 do dset(stat(6), i) flip() end"));
    write("sum.p8", p8_text("cartdata'x' n = 0 for i = 1, 8 do n += dget(i) end printh(n)"));
    shell(
        "for i in 1 2 3 4 5 6 7 8; do \"$MOTE\" game.p8 --headless --save-dir saves --param $i & done; wait");
    CHECK(play("sum.p8") == "792");
}
