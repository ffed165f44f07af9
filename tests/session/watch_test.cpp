#include <doctest/doctest.h>

#include <filesystem>

#include "api/api.hpp"
#include "runtime/session/run/session.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

// A dot that walks right, and eats the first cell of its map.
std::string walker(const std::string& speed = "1", const std::string& dot = "8",
                   const std::string& row = "DD") {
    return "mote cart 1\n== code ==\nx = 0 mset('room', 0, 0, nil)\nfunction _update60() if btn(1) then x "
           "+= " +
           speed +
           " end end\nfunction _draw() cls() spr('dot', x, 0) map('room', 0, 8) end\n== sprite dot ==\n" +
           dot + "\n== map room D=dot ==\n" + row + "\n";
}

struct Watched : Workspace {
    std::optional<Session> session;

    explicit Watched(const std::string& text, Watch watch = Watch::restart) {
        session.emplace(builtins(), RunOptions{.cart = write("game.cart", text), .watch = watch});
    }

    void play(int frames, const std::string& held = "-") {
        while (frames-- > 0 && !session->is_waiting()) session->step(parse_input(held));
    }

    // What the session makes of a save within three frames, which is 50 ms.
    std::string save(const std::string& name, const std::string& text) {
        write(name, text);
        std::optional<std::string> news;
        for (int frame = 0; frame < 3 && !news; ++frame) news = session->follow_files();
        play(1);
        return news.value_or("unnoticed");
    }

    int pixel(int x, int y = 0) { return session->picture()[y * screen_side + x]; }
};

}  // namespace

TEST_CASE("a change to assets keeps the game running, with what it has done to its maps") {
    Watched game(walker());
    game.play(5, "right");
    CHECK(game.save("game.cart", "mote cart 1\n== sprite first ==\n1\n" +
                                     walker("1", "9", "DDD").substr(12)) == "assets reloaded");
    CHECK(game.pixel(5) == 9);
    CHECK(std::vector{game.pixel(0, 8), game.pixel(8, 8), game.pixel(16, 8)} == std::vector{0, 9, 9});
}

TEST_CASE("a change to a sprite shows, beside the pixels that sset has painted") {
    const std::string code =
        "mote cart 1\n== code ==\nsset('a', 0, 0, 8) sset('a', 1, 0, 8) function _draw() spr('a', 0, 0) "
        "end\n";
    Watched game(code + "== sprite a ==\n111\n");
    game.play(2);
    CHECK(game.save("game.cart", code + "== sprite first ==\n1\n== sprite a ==\n123\n") == "assets reloaded");
    game.play(2);
    CHECK(std::vector{game.pixel(0), game.pixel(1), game.pixel(2)} == std::vector{8, 2, 3});
}

TEST_CASE("a change to a PICO-8 cart's sheet shows at once") {
    const std::string code = "n=0 function _update60() n+=1 cls() spr(0,0,0) pset(n,1,7) end\n__gfx__\n";
    Watched game(p8_text(code + "3"));
    game.play(4);
    CHECK(game.save("game.cart", p8_text(code + "4")) == "assets reloaded");
    CHECK(game.pixel(0) == 4);
    CHECK(game.pixel(5, 1) == 7);
}

TEST_CASE("a change to code restarts the game, or replays it to the same moment") {
    Watched restarted(walker());
    restarted.play(5, "right");
    CHECK(restarted.save("game.cart", walker("2")) == "reloaded");
    CHECK(restarted.pixel(0) == 8);

    Watched replayed(walker(), Watch::replay);
    replayed.play(5, "right");
    CHECK(replayed.save("game.cart", walker("2")) == "reloaded and replayed");
    CHECK(replayed.pixel(10) == 8);
}

TEST_CASE("the play so far outlasts a save that breaks the code") {
    Watched game(walker(), Watch::replay);
    game.play(5, "right");
    for (const char* slip : {"(", "nothing"}) {
        game.save("game.cart", walker(slip));
        CHECK(game.session->console().status() == Status::failed);
        game.play(20);
    }
    game.save("game.cart", walker("3"));
    CHECK(game.pixel(15) == 8);
    CHECK(game.session->console().frame() == 6);
}

TEST_CASE("a mistake in an asset is shown while the game waits, and the next save goes on") {
    Watched game(walker());
    game.play(5, "right");
    game.save("game.cart", walker("1", "q"));
    CHECK(game.session->is_waiting());
    CHECK(std::ranges::count(game.session->picture(), 7) > 100);
    CHECK(game.save("game.cart", walker("1", "a")) == "assets reloaded");
    CHECK(game.pixel(5) == 10);
}

TEST_CASE("included and required files are watched, even before they exist") {
    Watched game("mote cart 1\n== code ==\n#include a.lua\npset(1, 0, require'b')\n");
    CHECK(game.session->is_waiting());
    CHECK(game.save("a.lua", "pset(0, 0, 3)") == "reloaded");
    CHECK(game.session->console().status() == Status::failed);
    CHECK(game.save("b.lua", "return 4") == "reloaded");
    CHECK(game.save("b.lua", "return 5") == "reloaded");
    CHECK(std::vector{game.pixel(0), game.pixel(1)} == std::vector{3, 5});
}

TEST_CASE("a file that is gone for a moment, as some editors save, is no mistake") {
    Watched game(walker());
    game.play(1);
    std::filesystem::rename(game.path("game.cart"), game.path("game.cart~"));
    for (int frame = 0; frame < 5; ++frame) CHECK_FALSE(game.session->follow_files());
    CHECK(game.save("game.cart", walker("1", "9")) == "assets reloaded");
}
