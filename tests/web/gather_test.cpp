#include "tools/export/gather.hpp"

#include <doctest/doctest.h>

#include "runtime/base/cart_error.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Folder : Workspace {
    Gathered gathered;

    void carts(std::initializer_list<const char*> names) const {
        for (const char* name : names) write(name, p8_text("--"));
    }

    std::string list(const std::string& cart, const std::string& root = {},
                     const std::vector<std::string>& extra = {}) {
        gathered = gather(path(cart), root, extra);
        return list_of(gathered);
    }

    std::string warnings() const {
        std::string all;
        for (const std::string& warning : gathered.warnings) all += replace_all(warning, path(""), "");
        return all;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Folder, "named carts are bundled, with those that they name, and no others") {
    write("main.p8", p8_text("load(hard and 'TWO' or '#get') print('other') reload(0,0,n)"));
    write("two.p8", p8_text("load('main') reload(0,0,1,'sub/data') cstore(0,0,1,'slot.p8')"));
    write("sub/data.p8", p8_text("load('../other') this is not lua"));
    carts({"get-2.p8", "slot.p8", "other.p8"});
    CHECK(list("main.p8") ==
          "  main.p8\n  get-2.p8\n  slot.p8 (data only)\n  sub/data.p8 (data only)\n  two.p8\n");
    CHECK(warnings() == "");
}

TEST_CASE_FIXTURE(Folder, "includes and modules are bundled, with nothing of the author's folders") {
    write("game/main.lua", "#include part.lua\nrequire('levels.cave')");
    write("game/part.lua", "require('../lib/shared')");
    write("game/levels/cave.lua", "load('bonus')");
    write("game/unused.lua", "--");
    write("lib/shared.lua", "--");
    carts({"game/bonus.p8"});
    CHECK(list("game/main.lua") ==
          "  main.lua\n    part.lua (included)\n  bonus.p8\n  ../lib/shared.lua\n  levels/cave.lua\n");
    CHECK(!contains(to_bytes(gathered.bundle), path("")));

    BundleCarts storage(gathered.bundle);
    CHECK(storage.find_module(*storage.first_cart(), "../lib/shared.lua") != nullptr);
    CHECK(storage.find_module(*storage.first_cart(), "./Levels/cave.lua") != nullptr);
    CHECK(storage.find_module(*storage.first_cart(), "unused.lua") == nullptr);
}

TEST_CASE_FIXTURE(Folder, "a name that finds nothing is a warning, unless cstore makes that cart") {
    write("main.lua", "load('gone')\nreload(0,0,1,'slot') cstore(0,0,1,'slot.p8')\nrequire('lost')");
    CHECK(list("main.lua") == "  main.lua\n");
    CHECK(warnings() ==
          "main.lua:1:6: warning: 'gone' is left out: there is no such file that the game may read\n"
          "main.lua:3:9: warning: 'lost.lua' is left out: there is no such file that the game may read\n");
}

TEST_CASE_FIXTURE(Folder, "a computed name brings the carts that the code's strings suggest") {
    carts({"level1.p8", "level_2.p8", "levelling.p8", "boss.p8", "map_ice.p8", "other.p8", "rooms/a.p8",
           "old/boss.p8"});
    write("main.p8",
          p8_text("names=split'boss,none' a='level'..n b='map_'..kind c='rooms/'..room\nload(pick)"));
    CHECK(replace_all(list("main.p8"), " (a computed name may need it)", "?") ==
          "  main.p8\n  boss.p8?\n  level1.p8?\n  level_2.p8?\n  map_ice.p8?\n  rooms/a.p8?\n");
    CHECK(warnings() ==
          "main.p8:5:1: warning: load may be given a computed name; add what the page lacks with --with\n");
}

TEST_CASE_FIXTURE(Folder, "a name is computed if it comes from a call, or the builtin is passed around") {
    carts({"data.p8"});
    for (const char* code :
         {"reload(0,0,1,f('data'))", "reload(unpack{0,0,1,'data'})", "r=reload r(0,0,1,'data')"}) {
        write("main.p8", p8_text(code));
        CHECK(contains(list("main.p8"), "data.p8 (data only) (a computed"));
    }
    write("main.p8", p8_text("function load(name) end load('data') load(x)"));
    CHECK(list("main.p8") == "  main.p8\n");
    CHECK(warnings() == "");
}

TEST_CASE_FIXTURE(Folder, "a cart that loads what it lists brings its whole folder") {
    write("main.p8", p8_text("load(ls()[1])"));
    write("broken.p8", "no cart");
    carts({"any.p8"});
    CHECK(list("main.p8") == "  main.p8\n  any.p8 (a computed name may need it)\n");
    CHECK(contains(warnings(), "'broken.p8' is left out: "));
}

TEST_CASE_FIXTURE(Folder, "a computed require brings the modules that the strings suggest, but no tests") {
    write("main.lua", "require('levels.'..name)");
    for (const char* name : {"levels/cave.lua", "levels/cave.test.lua", "notes.lua"}) write(name, "--");
    CHECK(list("main.lua") == "  main.lua\n  levels/cave.lua (a computed name may need it)\n");
}

TEST_CASE_FIXTURE(Folder, "nothing is bundled that the cart could not read") {
    carts({"outside.p8"});
    write("notes.txt", "--");
    write("game/main.lua", "load('../outside') load('link') load(x) require('notes')");
    REQUIRE(shell("ln -s ../outside.p8 game/link.p8 && ln -s ../notes.txt game/notes.lua").exit == 0);
    CHECK(list("game/main.lua") == "  main.lua\n");
    CHECK(gathered.warnings.size() == 4);
    for (const char* extra : {"outside.p8", "game/link.p8", "game/notes.lua", "game/none.p8"})
        CHECK_THROWS_AS(list("game/main.lua", "", {path(extra)}), FileError);

    CHECK(contains(list("game/main.lua", path("")), "  outside.p8\n"));
}

TEST_CASE_FIXTURE(Folder, "extra files are bundled, with what they need") {
    write("main.lua", "--");
    write("extra.p8", p8_text("load('more')"));
    write("lib/extra.lua", "--");
    carts({"more.p8"});
    CHECK(list("main.lua", "", {path("extra.p8"), path("lib/extra.lua")}) ==
          "  main.lua\n  extra.p8\n  more.p8\n  lib/extra.lua\n");
}

TEST_CASE_FIXTURE(Folder, "a mistake in a cart that is surely needed stops the gathering") {
    write("main.p8", p8_text("load('two')"));
    write("two.p8", p8_text("x = = 1"));
    CHECK_THROWS_WITH_AS(list("main.p8"), doctest::Contains("two.p8:4:"), CartError);
}
