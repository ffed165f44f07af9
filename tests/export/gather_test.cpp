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

    // Those that the code suggests have a star.
    std::string candidates() const {
        std::string all;
        for (const auto& [file, is_suggested] : gathered.candidates)
            all += replace_all(file, path(""), "") + (is_suggested ? "* " : " ");
        return all;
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

TEST_CASE_FIXTURE(Folder, "a computed load takes no cart, and any may be meant") {
    carts({"level1.p8", "level_2.p8", "levelling.p8", "boss.p8", "map_ice.p8", "rooms/a.p8", "old/boss.p8"});
    write("main.p8",
          p8_text("names=split'boss,none' a='level'..n b='map_'..kind c='rooms/'..room\nload(pick)"));
    CHECK(list("main.p8") == "  main.p8\n");
    CHECK(candidates() ==
          "boss.p8* level1.p8* level_2.p8* map_ice.p8* rooms/a.p8* levelling.p8 old/boss.p8 ");
    CHECK(warnings() ==
          "main.p8:5:1: warning: load may be given a computed name; name the files that it needs with "
          "--with\n");

    CHECK(list("main.p8", "", {path("boss.p8"), path("old/boss.p8")}) ==
          "  main.p8\n  boss.p8\n  old/boss.p8\n");
    CHECK(candidates() == "level1.p8* level_2.p8* map_ice.p8* rooms/a.p8* levelling.p8 ");
}

TEST_CASE_FIXTURE(Folder, "a computed load does not bring the code of a cart that is named for its data") {
    write("main.p8", p8_text("reload(0,0,1,'art') load(x)"));
    write("art.p8", p8_text("load('secret')"));
    carts({"secret.p8"});
    CHECK(list("main.p8") == "  main.p8\n  art.p8 (data only)\n");
    CHECK(candidates() == "art.p8* secret.p8* ");

    write("main.p8", p8_text("load('secret'..x)"));
    write("secret.p8", p8_text("reload(0,0,1,'art')"));
    write("art.p8", "pico-8 cartridge\nversion 43\n__gfx__\n70\n");
    CHECK(list("main.p8") == "  main.p8\n");
    CHECK(candidates() == "secret.p8* ");
}

TEST_CASE_FIXTURE(Folder, "a name is computed if it comes from a call, or the builtin is passed around") {
    carts({"data.p8", "other.p8"});
    for (const char* code :
         {"reload(0,0,1,f('data'))", "reload(unpack{0,0,1,'data'})", "r=reload r(0,0,1,'data')"}) {
        write("main.p8", p8_text(code));
        CHECK(list("main.p8") == "  main.p8\n");
        CHECK(candidates() == "data.p8* ");
    }
    write("main.p8", p8_text("function load(name) end load('data') load(x) dir=1 nothing=import"));
    CHECK(list("main.p8") == "  main.p8\n");
    CHECK(candidates() + warnings() == "");
}

TEST_CASE_FIXTURE(Folder, "ls takes no cart, and any may be meant") {
    carts({"any.p8"});
    write("main.p8", p8_text("load(ls()[1])"));
    CHECK(list("main.p8") == "  main.p8\n");
    CHECK(candidates() == "any.p8* ");
    write("main.p8", p8_text("print(#ls())"));
    CHECK(list("main.p8") == "  main.p8\n");
    CHECK(candidates() == "any.p8 ");
}

TEST_CASE_FIXTURE(Folder, "a computed require may mean the modules that the strings suggest, but no tests") {
    write("main.lua", "require('levels.'..name)");
    for (const char* name : {"levels/cave.lua", "levels/cave.test.lua", "notes.lua"}) write(name, "--");
    CHECK(list("main.lua") == "  main.lua\n");
    CHECK(candidates() == "levels/cave.lua* ");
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
