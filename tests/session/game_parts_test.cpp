#include "runtime/session/disk/game_parts.hpp"

#include <doctest/doctest.h>

#include "runtime/cart/read.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

Cart part_with(const std::string& path, const std::string& code) {
    return read_cart(path, p8_text(code), [](const std::string&) { return "included = 1"; });
}

// The starters among carts that are each given by a path and code.
std::string starters(std::initializer_list<std::pair<std::string, std::string>> carts) {
    std::vector<CartLinks> links;
    for (const auto& [path, code] : carts) links.push_back(links_of(part_with(path, code)));
    std::string text;
    for (const std::string& path : starters_among(links)) text += (text.empty() ? "" : " ") + path;
    return text;
}

}  // namespace

TEST_CASE("a cart names the carts that it loads, reads, writes and includes") {
    const Cart cart = part_with("game/main.p8", R"lua(
        #include lib/tools.p8:0
        #include code.lua
        load("a", "back", f(1, 2)) load'#b' load[[c.p8]] reload(0, max(1, 2), 3, "d") cstore(0, 0, 1, "sub\\e")
        -- load("comment")
        print("load('string')") level.load("field") level:load("method") reload(0, 0, 1) load("level"..n))lua");
    CHECK(carts_named_by(cart) == std::vector<std::string>{"#b", "a", "c.p8", "d", "lib/tools.p8", "sub\\e"});
}

TEST_CASE("the cart that no other loads starts") {
    CHECK(starters({{"a.p8", "x=1"}, {"z.p8", "load'A'"}}) == "z.p8");
    CHECK(starters({{"a.p8", "x=1"}, {"z.p8", "load'z'"}}) == "a.p8 z.p8");
    CHECK(starters({{"g/data/a.p8", "x=1"}, {"g/z.p8", "load'data/a'"}, {"h/a.p8", "x=1"}}) ==
          "g/z.p8 h/a.p8");
    CHECK(starters({{"g/a.p8", "x=1"}, {"g/z.p8", "load'/carts/mine/a.p8'"}}) == "g/z.p8");
    CHECK(starters({{"cave-12.p8", "x=1"}, {"z.p8", "load'#cave'"}}) == "z.p8");
    CHECK(starters({{"lib.p8", "x=1"}, {"z.p8", "#include lib.p8"}}) == "z.p8");
    CHECK(starters({{"main.p8", "x=1"}, {"z.p8", "#include main.lua"}}) == "main.p8 z.p8");
    CHECK(starters({}) == "");
}

TEST_CASE("of carts that load each other, the name decides, or else the player") {
    CHECK(starters({{"game.p8", "load'title' load'end'"}, {"title.p8", "load'game'"}, {"end.p8", "x=1"}}) ==
          "title.p8");
    CHECK(starters({{"cave/cave.p8", "load'menu'"}, {"cave/menu.p8", "load'cave'"}}) == "cave/cave.p8");
    CHECK(starters({{"a.p8", "load'b'"}, {"b.p8", "load'a' load'c'"}, {"c.p8", "x=1"}}) == "a.p8 b.p8");
    CHECK(starters({{"main.p8", "load'b'"}, {"b.p8", "load'main'"}, {"z.p8", "load'b'"}}) == "z.p8");
}

TEST_CASE("a computed name is guessed from the cart's strings") {
    CHECK(starters({{"level1.p8", "x=1"}, {"level12.p8", "x=1"}, {"z.p8", "load('level'..n)"}}) == "z.p8");
    CHECK(starters({{"d/map_1.p8", "x=1"}, {"z.p8", "reload(0,0,1,'d/map_'..n..'.p8')"}}) == "z.p8");
    CHECK(starters({{"a.p8", "x=1"}, {"b.p8", "x=1"}, {"z.p8", "load(split'a,b'[n])"}}) == "z.p8");
    CHECK(starters({{"map_cave.p8", "x=1"}, {"z.p8", "load('#map_'..place)"}}) == "z.p8");
    CHECK(starters({{"1.p8", "x=1"}, {"z.p8", "load(n..'.p8')"}}) == "z.p8");
    CHECK(starters({{"cave.p8", "load(n..'.p8')"}, {"1.p8", "cartdata'cave' load(n..'.p8')"}}) == "cave.p8");
    CHECK(starters({{"a.p8", "x=1"}, {"z.p8", "print'a' load('level'..n)"}}) == "a.p8 z.p8");
    CHECK(starters({{"levels.p8", "x=1"}, {"z.p8", "load('level'..n)"}}) == "levels.p8 z.p8");
    CHECK(starters({{"a.p8", "x=1"}, {"z.p8", "print'a'"}}) == "a.p8 z.p8");
}

TEST_CASE("data is no game, and a game is not the data of its tools") {
    CHECK(starters({{"art.p8", "-- only data"}, {"z.p8", "x=1"}}) == "z.p8");
    CHECK(starters({{"art.p8", ""}}) == "art.p8");
    CHECK(starters({{"game.p8", "function _draw() cls() spr(1) end"}, {"pack.p8", "cstore(0,0,1,'game')"}}) ==
          "game.p8 pack.p8");
}

TEST_CASE("a game in two formats counts once") {
    CHECK(starters({{"a.p8.png", "x=1"}, {"a.p8", "x=1"}, {"a.p8.rom", "x=1"}}) == "a.p8");
    CHECK(starters_among({links_of(part_with("a.p8.png", "x=1")), {.path = "a.p8"}}) ==
          std::vector<std::string>{"a.p8.png"});
}
