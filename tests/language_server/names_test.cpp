#include "tests/language_server/client.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// The places that would change, or else why none may.
std::string renamed(Client& client, const std::string& name) {
    const Json edit = client.at_cursor("rename", {{"newName", name}});
    if (edit.is_string()) return edit;
    std::string text;
    for (const auto& [uri, changes] : edit["changes"].items()) {
        text += (text.empty() ? "" : ", ") + client.name_in(uri);
        for (const Json& change : changes) text += " " + Client::text_of(change["range"]);
    }
    return text;
}

std::string outline_text(const Json& symbols) {
    std::string text;
    for (const Json& each : symbols) {
        text += (text.empty() ? "" : " ") + each["name"].get<std::string>();
        if (!each.value("children", Json()).empty()) text += "{" + outline_text(each["children"]) + "}";
    }
    return text;
}

}  // namespace

TEST_CASE("a name means what Lua's scopes say") {
    Client client;
    const auto definition = [&](const std::string& code) { return client.type(code).places("definition"); };
    CHECK(definition("x = 1\nlocal x = |x") == "game.cart 2:0-1");
    CHECK(definition("x = 1\nlocal x = 2x|+=1") == "game.cart 3:6-7");
    CHECK(definition("x = 1\nif (x) local x = 2\nprint(|x)") == "game.cart 2:0-1");
    CHECK(definition("x = 1\nif (x) local x = 2 print(|x)") == "game.cart 3:13-14");
    CHECK(definition("x = 1\nfor x = 1, |x do end") == "game.cart 2:0-1");
    CHECK(definition("x = 1\nfor _, x in f() do end y = |x") == "game.cart 2:0-1");
    CHECK(definition("x = 1\nrepeat local x until |x") == "game.cart 3:13-14");
    CHECK(definition("x = 1\nlocal function x() |x() end") == "game.cart 3:15-16");
    CHECK(definition("x = 1\nlocal x = function() |x() end") == "game.cart 2:0-1");
    CHECK(definition("x = 1\nfunction f(x) end |x = 2") == "game.cart 2:0-1");
    CHECK(definition("if (a) local x = 1 print(|x)") == "game.cart 2:13-14");
    CHECK(definition("a = {go = 1} b = {go = 2}\nprint(b.g|o)") == "game.cart 2:18-20");
}

TEST_CASE("columns count UTF-16, past glyphs and pasted characters") {
    Client client;
    CHECK(client.type("game.p8", p8_text("?'🐱⬅️é'\n🐱,♥=1,2 s='🅾️' ♥|+=🐱")).places("references") ==
          "game.p8 4:3-4, game.p8 4:17-18");
    CHECK(client.type("local\u00a0lives = 1 print(li\u200bv|es)").places("references") ==
          "game.cart 2:6-11, game.cart 2:22-28");
}

TEST_CASE("names are followed through includes, modules and tests") {
    Client client;
    client.disk.write("game.cart", cart_text("local top\n#include Part.lua\nscore = 0 require 'lib.hero'"));
    client.disk.write("part.lua", "\xef\xbb\xbftop = score\r\n");
    client.disk.write("lib/hero.lua", "local top\nscore += 1");
    client.disk.write("game.test.lua", "cart 'game.cart'\nscore = game.score");
    client.disk.write("other.cart", cart_text("score = 5"));

    client.type("lib/hero.lua", "local top\n\nsc|ore += 1");
    CHECK(client.places("definition") == "game.cart 4:0-5");
    CHECK(renamed(client, "points") ==
          "game.cart 4:0-5, game.test.lua 1:13-18, lib/hero.lua 2:0-5, part.lua 0:6-11");
    CHECK(client.at_cursor("references", {{"context", {{"includeDeclaration", false}}}}).size() == 3);
    CHECK(client.type("part.lua", "t|op = score").places("references") == "game.cart 2:6-9, part.lua 0:0-3");
    CHECK(client.type("game.test.lua", "cart 'game.cart'\nscore = game.sc|ore").places("definition") ==
          "game.cart 4:0-5");
    CHECK(client.type("#incl|ude part.lua").places("definition") == "part.lua 0:0-0");
    CHECK(client.type("require 'lib.h|ero'").places("definition") == "lib/hero.lua 0:0-0");
}

TEST_CASE("a name in a file that two carts share is renamed in both") {
    Client client;
    client.disk.write("shared.lua", "function f() end");
    client.disk.write("b.p8", p8_text("#include shared.lua\nf()"));
    client.type("a.p8", p8_text("#include shared.lua\n|f()"));
    CHECK(renamed(client, "g") == "a.p8 4:0-1, b.p8 4:0-1, shared.lua 0:9-10");
}

TEST_CASE("a field is renamed in every table, and a local only in its scope") {
    Client client;
    CHECK(renamed(client.type("hp = {h|p = 1} a.hp += b['hp'] -- hp"), "life") ==
          "game.cart 2:6-8 2:16-18 2:25-27");
    CHECK(renamed(client.type("function f(|a) return a end function g(a, b) end"), "b") ==
          "game.cart 2:11-12 2:21-22");
    CHECK(renamed(client.type("local b do local |a = b end"), "b") == "game.cart 2:17-18");
}

TEST_CASE("a new name is kept apart from a number before it") {
    Client client;
    const Json edit = client.type("c=0y=2 print(|y)").at_cursor("rename", {{"newName", "x"}});
    CHECK(edit["changes"].front()[0]["newText"] == " x");
    CHECK(edit["changes"].front()[1]["newText"] == "x");
}

TEST_CASE("a renaming that might change what the game does is refused") {
    Client client;
    const auto refusal = [&](const std::string& code, const std::string& name) {
        return renamed(client.type(code), name);
    };
    for (const std::string name : {"", "end", "a b", "1a", "a.b"})
        CHECK(contains(refusal("|a = 1", name), "is not a name"));
    for (const std::string code :
         {"|a = 1 b = 2", "local |a = 1 print(b)", "|a = 1 function f(b) return a end",
          "local |a do local b print(a) end", "local b do local |a print(b) end", "t = {|a = 1, b = 2}"}) {
        CAPTURE(code);
        CHECK(refusal(code, "b") == "'b' is in use already, at game.cart:3");
    }
    for (const std::string code :
         {"|spr(1)", "function |_draw() end", "t = {|__index = 1}", "function a:b() print(|self) end"})
        CHECK(contains(refusal(code, "b"), "has a meaning of its own"));
    CHECK(contains(refusal("|a = 1", "spr"), "has a meaning of its own"));
    CHECK(contains(refusal("a.|floor = math.floor", "b"), "Mote's own math.floor"));
    CHECK(contains(refusal("t = {|a = 1} function f(_ENV) a += 1 end", "b"), "_ENV is replaced"));
    for (const std::string code : {"t = {|n = 1} print(pack().n)", "anim('a'):|step()"})
        CHECK(contains(refusal(code, "b"), "has a meaning of its own"));
    for (const std::string name : {"self", "print"})
        CHECK(contains(refusal("local |a = 1", name), "has a meaning of its own"));
    for (const std::string code :
         {"t = {|a = 1} k = 'a'", "t = {|a = 1} k = split'c,a'", "t = {|a = 1, ['b'] = 2}",
          "|a = 1 _ENV['b'] = 2", "|a = 1 k = 'a' print(_ENV[k])"}) {
        CAPTURE(code);
        CHECK(contains(refusal(code, "b"), "at game.cart:3, a string may stand for"));
    }
    CHECK(contains(refusal("|a = 1 local g = _ENV print(g.a)", "b"), "_ENV is used as a table"));
    CHECK(refusal("t = {|a = 1} print('a') k = 'a' .. 1", "b") == "game.cart 2:5-6");
    CHECK(contains(refusal("t = {|a = 1}\n== sprite a ==\n7", "b"), "also the name of an asset"));
    CHECK(refusal("|a = 1 if", "b") == "mend the errors in game.cart first");
    CHECK(refusal("#include gone.lua\n|a = 1", "b") == "mend the errors in game.cart first");
}

TEST_CASE("the outline has the file's own functions, variables, assets and tests") {
    Client client;
    client.disk.write("part.lua", "function elsewhere() end");
    client.type(
        "#include part.lua\nlocal speed = 1\nhero = {draw = function() end}\n"
        "function hero:jump()\n local n local function inner() end\n air = 1\nend\n== sprite bat ==\n7");
    CHECK(outline_text(client.at_cursor("documentSymbol")) == "speed hero draw hero:jump{inner} bat");

    client.type("a.test.lua",
                "test('it\\'s', {seed = 1}, function()\nend)\ntest('n' .. 1, f)\ntest(\"last\", f)");
    const Json tests = client.at_cursor("mote/tests");
    CHECK(outline_text(tests) == "it's last");
    CHECK(tests[0]["range"]["end"]["line"] == 1);
}
