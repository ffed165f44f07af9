#include "tests/language_server/client.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("the dialect is no mistake") {
    Client client;
    client.type("game.p8",
                p8_text("a = 0b1 a += 1 \\ 2\nif (a != @0) ?\"\\^w\", a ^^ 1\nwhile (btn(⬅️)) a ..= 1 // x"));
    CHECK(client.findings("game.p8") == "");
}

TEST_CASE("findings follow the unsaved text") {
    Client client;
    client.disk.write("game.cart", cart_text("score = 1"));
    CHECK(client.type("score = 1 print(scroe + 1)").findings() ==
          "2:16-21 'scroe' is read but never set; did you mean 'score'?");
    CHECK(client.type("score = 1 print(score + )").findings().starts_with("2:24-25 "));
    CHECK(client.type("score = 1\n== sprit a ==").findings().starts_with("3:3-8 unknown kind of section"));
    CHECK(client.type("score = 1").findings() == "");
}

TEST_CASE("a .lua file is judged with the cart that it belongs to, which need not be open") {
    Client client;
    client.disk.write("games/game.p8", p8_text("lives = 3\n#include ../lib/hero.lua"));
    client.disk.write("lib/hero.lua", "");
    CHECK(client.type("lib/hero.lua", "lives -= 1").findings("lib/hero.lua") == "");
    CHECK(contains(client.type("lib/hero.lua", "\ndist(1, 2, 3, 4)").findings("lib/hero.lua"),
                   "1:0-4 'dist' is only for Mote carts"));

    client.type("lib/hero.lua", "livs -= 1").findings("lib/hero.lua");
    client.tell("textDocument/didClose", {{"textDocument", {{"uri", client.uri("lib/hero.lua")}}}});
    CHECK(client.receive()["params"] ==
          Json{{"uri", client.uri("lib/hero.lua")}, {"diagnostics", Json::array()}});
}

TEST_CASE("a change to a module, in the editor or on the disk, reaches its cart") {
    Client client;
    client.disk.write("hero.lua", "");
    CHECK(client.type("require 'hero' jump()").findings().starts_with("2:15-19 'jump'"));
    client.disk.write("hero.lua", "function jump() end");
    CHECK(client.findings() == "");
    client.type("hero.lua", "function leap() end");
    CHECK(client.findings().starts_with("2:15-19 'jump'"));
}

TEST_CASE("a file joins a cart as soon as its #include is typed") {
    Client client;
    client.disk.write("hero.lua", "");
    client.type("lives = 3").type("hero.lua", "lives -= 1");
    CHECK(client.findings("hero.lua") != "");
    CHECK(client.type("lives = 3\n#include hero.lua").findings("hero.lua") == "");
}

TEST_CASE("a module with a computed name belongs to its cart") {
    Client client;
    client.disk.write("game.cart", cart_text("speed = 1 require('level' .. speed)"));
    client.disk.write("level1.lua", "");
    CHECK(client.type("level1.lua", "x = spe|ed + 1").findings("level1.lua") == "");
    CHECK(client.places("definition") == "game.cart 2:0-5");
    CHECK(client.type("level1.lua", "x = = 1").findings("level1.lua").starts_with("0:4-5 "));
}

TEST_CASE("an editor's text does not widen what a cart may include") {
    Client client;
    client.disk.write("notes.txt", "x = 1");
    client.type("notes.txt", "x = 2").type("a/game.cart", cart_text("#include ../notes.txt"));
    CHECK(contains(client.findings("a/game.cart"), "outside the cart's folder"));
}

TEST_CASE("the token count is mote check's, and follows the typing") {
    Client client;
    client.disk.write("hero.lua", "function jump() end");
    client.disk.write("game.cart", cart_text("require 'hero'\nx = -1"));
    const Json checked = Json::parse(client.disk.mote("check --json game.cart").output)["files"][0];
    CHECK(client.type("hero.lua", "function jump() end").at_cursor("codeLens")[0]["command"]["title"] ==
          "game.cart: " + checked["tokens"].dump() + " tokens, " + checked["characters"].dump() +
              " characters");

    client.type("game.p8", "pico-8 cartridge\nversion 43\n__l|ua__\nx = (1 +\n");
    CHECK(client.hover() == "5/8192 tokens, 8/65535 characters");
    CHECK(client.at_cursor("mote/games")[0]["tokenLimit"] == 8192);
}
