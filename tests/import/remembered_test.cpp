#include "tools/import/remembered.hpp"

#include <filesystem>

#include "api/api.hpp"
#include "runtime/session/run/session.hpp"
#include "tests/import/tiled_support.hpp"

using namespace mote;

namespace {

struct RememberingFolder : TiledFolder {
    RememberingFolder() {
        write("game.cart",
              "mote cart 1\n== code ==\nn = 0 function _update60() n += 1 end\n"
              "function _draw() cls() spr('dot', 0, 0) pset(1, 0, n) end\n");
        paint("8");
        REQUIRE(contains(import("'art/a dot.png' --name dot --remember"), "remembered"));
    }

    void paint(const std::string& colour) const { write("art/a dot.png", encode_png(bitmap_of({colour}))); }
    std::string watch() const { return mote("game.cart --headless --watch --frames 1").errors; }
};

}  // namespace

TEST_CASE("a remembered import is a line of the cart, which the command with no file does again") {
    const RememberingFolder here;
    CHECK(contains(*here.read("game.cart"), "\n== meta imports ==\n\"art/a dot.png\" --name dot #"));
    here.paint("9");
    CHECK(here.shell("cd art; \"$MOTE\" import ../game.cart").output ==
          "replaced sprite dot: 1 frame of 1x1\n");
    CHECK(here.flipbook("dot") == "9 (0) ");

    CHECK(contains(here.import("art/tiles.png --name dot"), "the cart still remembers \"art/a dot.png\""));
    here.shell("cd art; \"$MOTE\" import ../game.cart tiles.png --name dot --frame 4 --remember");
    CHECK(contains(*here.read("game.cart"), "== meta imports ==\nart/tiles.png --name dot --frame 4 #"));
    CHECK(!contains(*here.read("game.cart"), "a dot"));

    here.write("game.p8", p8_text(""));
    CHECK(contains(here.mote("import game.p8").errors, "remembers no import"));
    CHECK(here.mote("import game.p8 'art/a dot.png' --at 1,0 --remember").exit == 0);
    here.paint("c");
    CHECK(here.mote("import game.p8").exit == 0);
    CHECK(load_cart(here.path("game.p8"))->rom[0] == 0xc0);

    here.write("game.cart", "mote cart 1\n== meta imports ==\n-- mine\nart/a dot.png\n");
    CHECK(here.mote("import game.cart").errors.starts_with("game.cart:4:1: 'dot.png' is not an option"));
}

TEST_CASE("a watched run takes up a source that changed before it, and leaves alone one that did not") {
    const RememberingFolder here;
    const std::string edited = replace_all(*here.read("game.cart"), "==\n8\n", "==\n7\n");
    here.write("game.cart", edited);
    CHECK(here.watch() == "");
    here.paint("9");
    CHECK(here.mote("game.cart --headless --frames 1").errors == "");
    CHECK(here.read("game.cart") == edited);
    CHECK(contains(here.watch(), "the file that was there is kept as"));
    CHECK(here.flipbook("dot") == "9 (0) ");
    CHECK(here.shell("cat .data/mote/backups/*").output == edited);

    here.write("m.tmx", tmx(csv_layer("1,2,0,0")));
    here.import("m.tmx --remember");
    CHECK(here.watch() == "");
    here.write("art/tiles.png", encode_png(bitmap_of(std::vector(8, std::string(16, '3')))));
    CHECK(contains(here.watch(), "m.tmx: replaced map m"));
    CHECK(here.sprite("t_1").frames[0].pixels[0] == 3);
}

TEST_CASE("a running game takes a saved source, and goes on past a broken one") {
    for (const Watch watch : {Watch::restart, Watch::hot}) {
        const RememberingFolder here;
        Session session(builtins(), {.cart = here.path("game.cart"),
                                     .watch = watch,
                                     .import_again = ImportFollower([](const CartFile&) { return 60; },
                                                                    here.path("data"))});
        const auto play_four_frames = [&] {
            std::string news;
            for (int frame = 0; frame < 4; ++frame) {
                news += session.follow_files().value_or("");
                session.step();
            }
            return news;
        };
        play_four_frames();
        const auto before = here.read("game.cart");
        here.write("art/a dot.png", here.read("art/a dot.png")->substr(0, 40));
        CHECK(play_four_frames().starts_with("not imported: art/a dot.png: the picture is damaged"));
        CHECK(here.read("game.cart") == before);
        here.paint("b");
        CHECK(contains(play_four_frames(), "reloaded"));
        CHECK(session.picture()[0] == 11);
        CHECK(session.picture()[1] == 12);
    }
}

TEST_CASE("a remembered path leads to no file outside the cart's root") {
    const RememberingFolder here;
    here.write("in/m.tmx", replace_all(tmx(csv_layer("1,0,0,0")), "art/", "../art/"));
    REQUIRE(here.shell("ln -s ../art in/link").exit == 0);
    for (const std::string& path : {std::string("../art/tiles.png"), here.path("art/tiles.png"),
                                    std::string("link/tiles.png"), std::string("m.tmx")}) {
        const std::string cart = "mote cart 1\n== code ==\n== meta imports ==\n" + path + "\n";
        here.write("in/game.cart", cart);
        for (const char* command : {"import in/game.cart", "in/game.cart --headless --hot --frames 1"})
            CHECK(contains(here.mote(command).errors, "reads only files in the cart's folder"));
        CHECK(here.read("in/game.cart") == cart);
    }
    CHECK(here.mote("import in/game.cart art/tiles.png --remember").exit == 2);
    CHECK(here.mote("import in/game.cart --root .").exit == 0);
}
