#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

const std::string header = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n";

}  // namespace

TEST_CASE("a cart converted through every format plays the same and comes back the same") {
    const Workspace here;
    const std::string cart = header + "__lua__\nprinth(peek(0x3101)..'♥')\n__music__\n00 41074344\n";
    here.write("my game.p8", cart);
    std::string from = "'my game.p8'";
    for (const char* to : {"é.cart", "b.P8.PNG", "c.p8.rom", "d.p8"}) {
        CAPTURE(to);
        const Workspace::Result converted = here.mote("convert " + from + " " + to);
        CHECK(converted.exit == 0);
        CHECK(converted.errors == "");
        from = to;
        CHECK(here.mote("run --headless --frames 1 " + from).output == "7♥\n");
    }
    CHECK(here.read("d.p8") == cart);
}

TEST_CASE("includes stay in the cart's own folder, and are pasted for another") {
    const Workspace here;
    here.write("src/a.p8", header + "__lua__\n#include lib.lua\n");
    here.write("src/lib.lua", "x=1\n");
    here.mote("convert src/a.p8 ./src/b.p8");
    here.mote("convert src/a.p8 c.p8");
    CHECK(here.read("src/b.p8") == header + "__lua__\n#include lib.lua\n");
    CHECK(here.read("c.p8") == header + "__lua__\nx=1\n");
}

TEST_CASE("a Mote cart that uses nothing of Mote's own converts to a PICO-8 format, with a warning") {
    const Workspace here;
    here.write("a.cart", "mote cart 1\n== code ==\nX=7 printh(X..tostr(unset))\n");
    const Workspace::Result result = here.mote("convert a.cart a.p8");
    CHECK(result.exit == 0);
    CHECK(result.errors.starts_with("a.p8: warning: a PICO-8 cart steps lines differently"));
    CHECK(here.mote("run --headless --frames 1 a.p8").output == "7[nil]\n");
}

TEST_CASE("all that keeps a Mote cart from a PICO-8 format is listed") {
    const Workspace here;
    const std::string code = "== code ==\n?btn(LEFT), ('a'):upper()\nspr('hero')\n";
    here.write("a.cart", "mote cart 1\nCPU: 2\n" + code + "== sprite hero ==\n1\n");
    CHECK(here.mote("convert a.cart a.p8.png").errors ==
          "a.cart:2:1: error: PICO-8 has only one speed, and this cart asks for 'cpu: 2'\n"
          "a.cart:4:6: error: 'LEFT' is only for Mote carts; PICO-8 does not have it\n"
          "a.cart:4:19: error: the string method 'upper' is only for Mote carts; PICO-8 does not have it\n"
          "a.cart:5:5: error: a name in spr is only for Mote carts; PICO-8 takes 'hero' for 0\n"
          "a.cart: PICO-8's formats have no place for named assets, and this cart has sprite 'hero'\n");

    for (const std::string& lua :
         {std::string("require 'b'"), std::string("x = = 1"), std::string(65536, '-')}) {
        here.write("b.lua", lua);
        CHECK(here.mote("convert b.lua b.p8").exit == 1);
        CHECK(!here.read("b.p8"));
        CHECK(here.mote("convert b.lua b.cart").exit == 0);
    }
}

TEST_CASE("a PICO-8 cart's cpu is left out with a warning") {
    const Workspace here;
    here.write("a.cart", "mote cart 1\nprofile: pico-8\ncpu: 2\n== code ==\nx=1\n");
    const Workspace::Result result = here.mote("convert a.cart a.p8");
    CHECK(result.exit == 0);
    CHECK(result.errors == "a.p8: warning: 'cpu: 2' is left out; run it with --cpu 2\n");
}

TEST_CASE("a conversion that fails leaves the old file") {
    const Workspace here;
    here.write("a.cart", "mote cart 1\n== sprite hero ==\n1\n");
    here.write("a.p8", "old");
    const Workspace::Result result = here.mote("convert a.cart a.p8");
    CHECK(result.exit == 1);
    CHECK(result.errors ==
          "a.cart: PICO-8's formats have no place for named assets, and this cart has sprite 'hero'\n");
    CHECK(here.read("a.p8") == "old");
}

TEST_CASE("convert refuses wrong names and files in one line") {
    const Workspace here;
    here.write("a.p8", header + "__lua__\n");
    here.write("note.p8", "Buy milk.");
    const std::pair<std::string, std::string> cases[] = {
        {"a.p8 a.txt", "mote: a.txt must end in"},
        {"a.p8 ./a.p8", "./a.p8: will not write over a file that this command uses"},
        {"missing.p8 b.p8", "missing.p8: "},
        {"note.p8 b.p8", "note.p8: this is not a cart"},
        {"a.p8 nowhere/b.p8", "nowhere/b.p8: "},
    };
    for (const auto& [arguments, start] : cases) {
        const Workspace::Result result = here.mote("convert " + arguments);
        CAPTURE(result.errors);
        CHECK(result.exit == 2);
        CHECK(result.errors.starts_with(start));
        CHECK(result.errors.find('\n') == result.errors.size() - 1);
    }
}

TEST_CASE("convert does not write over a file that its input uses, code, or a read-only file") {
    const Workspace here;
    here.write("a.p8", p8_text("#include LIB.p8\nreload(0, 0, 1, 'data.p8')"));
    for (const char* name : {"lib.p8", "data.p8", "locked.p8", "code.lua"})
        here.write(name, p8_text("x = 1"));
    here.shell("chmod a-w locked.p8; ln -s code.lua link.p8");
    for (const std::string name : {"lib.p8", "data.p8", "locked.p8", "link.p8"}) {
        CAPTURE(name);
        CHECK(here.mote("convert a.p8 " + name).exit == 2);
        CHECK(here.read(name) == p8_text("x = 1"));
    }
}

TEST_CASE("convert keeps a copy of a different cart that it replaces, and says where") {
    const Workspace here;
    here.write("a.p8", p8_text("load('a.cart')"));
    for (const char* game : {"x = 1", "x = 2"}) {
        here.write("a.cart", p8_text(game));
        const Workspace::Result result = here.mote("convert a.p8 a.cart");
        CHECK(result.exit == 0);
        CHECK(result.errors.starts_with("a.cart: the file that was there is kept as " +
                                        here.path(".data/mote/backups/a-")));
    }
    CHECK(here.mote("convert a.p8 a.cart").errors == "");
    CHECK(here.shell("cat .data/mote/backups/a-*.cart | grep x | sort").output == "x = 1\nx = 2\n");

    here.write("a.cart", "no room for a copy");
    CHECK(here.shell("XDG_DATA_HOME=a.p8 \"$MOTE\" convert a.p8 a.cart").exit == 2);
    CHECK(here.read("a.cart") == "no room for a copy");
}
