#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

// All its code is in modules, and one of them is never reached.
struct ModularGame : Workspace {
    ModularGame() {
        write("src/game.cart", "mote cart 1\n== code ==\nrequire 'parts.play'\n");
        write(
            "src/parts/play.lua",
            "#include greet.lua\nfunction _update()\n if never then\n  require 'parts.ending'\n end\nend\n");
        write("src/parts/greet.lua", "printh'hi'\n");
        write("src/parts/ending.lua", "x = 1\ny = 2\n");
    }
};

}  // namespace

TEST_CASE_FIXTURE(ModularGame, "the monkey counts the lines of modules, even of one that it never reached") {
    const std::string output = mote("monkey ./src/game.cart --frames 500").output;
    CHECK(output.substr(output.find('\n') + 1) ==
          "src/game.cart: reached 1 of 1 lines (100%)\n"
          "src/parts/ending.lua: reached 0 of 2 lines (0%)\n"
          "src/parts/greet.lua: reached 1 of 1 lines (100%)\n"
          "src/parts/play.lua: reached 2 of 3 lines (66%)\n");
}

TEST_CASE_FIXTURE(ModularGame, "the monkey presses the buttons that a module reads") {
    write("src/parts/play.lua", "function _update() assert(not btn(4, 1)) end");
    CHECK(mote("monkey src/game.cart --frames 20000").exit == 1);
}

TEST_CASE_FIXTURE(ModularGame, "the monkey is guided by the branches of a module") {
    // No variable holds the progress, so only the lines show it.
    std::string lock = "oops()\n";
    for (const char button : std::string("523310453120"))
        lock.insert(0, std::string("if is(") + button + ") then\n").append("end\n");
    write("src/parts/play.lua",
          "local function is(b) repeat flip() until btnp() != 0 return btnp() == 1 << b end\n"
          "while true do\n" +
              lock + "end\n");
    CHECK(contains(mote("monkey src/game.cart --frames 60000").errors, "'oops'"));
}

TEST_CASE_FIXTURE(ModularGame, "test coverage has the lines of a module that no test reached") {
    write("src/game.test.lua", "cart 'game.cart' test('t', function() step(2) end)");
    REQUIRE(mote("test --coverage out.info").exit == 0);
    const std::string lcov = read("out.info").value();
    CHECK(contains(lcov, "SF:src/parts/ending.lua\nDA:1,0\nDA:2,0\n"));
    CHECK(contains(lcov, "SF:src/parts/greet.lua\nDA:1,1\n"));
}

TEST_CASE_FIXTURE(ModularGame, "check counts modules, each once") {
    write("a.lua", "require 'b' require 'b.lua' require('level' .. 1)");
    write("b.lua", "x = 1");
    write("level1.lua", "y = 2");
    write("alone/whole.lua", "require 'b' require 'b.lua' require('level' .. 1)x = 1 y =2");
    const auto counts = [&](const std::string& cart) {
        const auto file = nlohmann::json::parse(mote("check --json " + cart).output)["files"][0];
        return std::pair<int, int>(file["tokens"], file["characters"]);
    };
    CHECK(counts("a.lua") == counts("alone/whole.lua"));
}

TEST_CASE_FIXTURE(ModularGame, "convert takes the modules along to another folder") {
    REQUIRE(shell("mkdir out").exit == 0);
    const Result converted = mote("convert src/game.cart out/new.cart");
    CHECK(converted.exit == 0);
    CHECK(contains(converted.errors, "out/parts/ending.lua: copied"));
    CHECK(read("out/parts/ending.lua") == read("src/parts/ending.lua"));
    CHECK(mote("out/new.cart --headless --frames 2").output == "hi\n");

    write("src/parts/greet.lua", "printh'bye'\n");
    CHECK(mote("convert src/game.cart out/new.cart").exit == 0);
    CHECK(mote("out/new.cart --headless --frames 2").output == "bye\n");
}

TEST_CASE_FIXTURE(ModularGame,
                  "convert writes no module outside the new folder, and names the carts it leaves") {
    write("shared.lua", "--");
    write("src/data.p8", p8_text(""));
    write("src/parts/ending.lua", "require '../shared' reload(0, 0, 1, 'data')");
    REQUIRE(shell("mkdir -p out/deep").exit == 0);
    CHECK(mote("convert src/game.cart out/deep/new.cart").exit == 2);
    CHECK(shell("find out -type f").output == "");

    const Result beside = mote("convert src/game.cart out/new.cart");
    CHECK(beside.exit == 0);
    CHECK(contains(beside.errors, "warning: the game also uses src/data.p8"));
}

TEST_CASE_FIXTURE(ModularGame, "convert does not replace another game's module") {
    write("out/parts/play.lua", "theirs = 1");
    CHECK(mote("convert src/game.cart out/new.cart").exit == 2);
    CHECK(read("out/parts/play.lua") == "theirs = 1");
    CHECK(!read("out/new.cart"));
}

TEST_CASE("a module that holds only blank lines or a byte-order mark can be required") {
    const Workspace here;
    here.write("game.lua", "printh(require'blank')");
    for (const char* blank : {"", "\n", "\r\n\r\n", "\xef\xbb\xbf"}) {
        here.write("blank.lua", blank);
        CHECK(here.mote("game.lua --headless").output == "true\n");
    }
}
