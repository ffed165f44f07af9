#include "tests/language_server/client.hpp"

using namespace mote;
using namespace mote::test;

namespace {

const std::string some_assets =
    "\n== sprite hero ==\n.7.\n777\n== map cave h=hero ==\nh\n== sound jump ==\nc2";

// The label of the signature that is shown, with its active parameter.
std::string signature_in(Client& client, const std::string& code) {
    const Json help = client.type(code).at_cursor("signatureHelp");
    if (help.is_null()) return "";
    const Json& active = help["signatures"][help["activeSignature"].get<int>()];
    const std::string label = active["label"];
    const Json& span = active["parameters"].at(help["activeParameter"].get<int>())["label"];
    return label + " " + label.substr(span[0], span[1].get<int>() - span[0].get<int>());
}

}  // namespace

TEST_CASE("completion has the locals in scope, then the globals, then the dialect's calls") {
    Client client;
    client.type(
        "score = 0\nfunction f(near)\n do local gone end\n if (near) local brief\n |\n local later\nend");
    const Texts names = client.completions();
    CHECK(Texts(names.begin(), names.begin() + 3) == Texts{"near", "f", "score"});
    for (const std::string name : {"gone", "brief", "later", "expect"}) CHECK(!client.offers_name(name));
    for (const std::string name : {"spr", "maphit", "math", "_update60", "while", "⬅️"})
        CHECK(client.offers_name(name));

    CHECK(!client.type("game.p8", p8_text("|")).offers_name("maphit"));
    CHECK(client.offers_name("spr"));
    CHECK(client.type("a.test.lua", "|").offers_name("expect"));
    CHECK(!client.offers_name("spr"));
}

TEST_CASE("completion after a dot has that table's fields first") {
    Client client;
    const std::string tables = "bat = {angle = 0}\nhero = {x = 0, y = 0}\nfunction hero:jump() ";
    CHECK(client.type(tables + "end\nhero.|").completions() == Texts{"jump", "x", "y", "angle"});
    CHECK(client.type(tables + "self.| end").completions() == Texts{"jump", "x", "y", "angle"});
    CHECK(client.type(tables + "end\nhero:j|").completions().front() == "jump");
    CHECK(client.type(tables + "end\nx = math.|").offers_name("floor"));
    CHECK(!client.offers_name("angle"));
    client.disk.write("game.cart", "");
    CHECK(client.type("a.test.lua", "cart 'game.cart'\nexpect(game.|)").completions() ==
          Texts{"bat", "hero", "x"});
}

TEST_CASE("completion in a string has the assets that fit the argument, and elsewhere nothing") {
    Client client;
    REQUIRE(client.type(some_assets).findings() == "");
    CHECK(client.type("spr(\"|" + some_assets).completions() == Texts{"hero"});
    CHECK(client.type("sfx'j|'" + some_assets).completions() == Texts{"jump"});
    CHECK(client.type("mset('cave', f(1, 2), 2, x and '|')" + some_assets).completions() == Texts{"hero"});
    for (const std::string code : {"print('|')", "-- he|", "--[[ a\nb| ]]", "x = 1.|", "x = 12|"})
        CHECK(client.type(code + some_assets).completions().empty());
}

TEST_CASE("signatures follow the call that is being typed") {
    Client client;
    CHECK(signature_in(client, "circ(1, max(2, 3), |") == "circ(x, y, [radius], [col]) radius");
    CHECK(signature_in(client, "circ((1 + |") == "circ(x, y, [radius], [col]) x");
    CHECK(signature_in(client, "spr('a,b', |)") == "spr(name, x, y, [flip_x], [flip_y]) x");
    CHECK(signature_in(client, "?'hi', |") == "print(text, [x, y], [col]) x");
    CHECK(signature_in(client, "poke(1, 2, 3, |") == "poke(address, ...) ...");
    CHECK(signature_in(client, "s:rep(|") == "string.rep(str, count, [separator]) count");
    CHECK(signature_in(client, "function a:go(x,y) end a:go(1, |") == "a:go(x, y) y");
    CHECK(signature_in(client, "function a.go(me, x) end a:go(|") == "a.go(me, x) x");
    CHECK(signature_in(client, "function circ(mine) end circ(|") == "circ(mine) mine");
    CHECK(signature_in(client, "foreach(t, function() | end)") == "");
    CHECK(signature_in(client, "function circ(|") == "");
}

TEST_CASE("a hover explains calls, the user's own names and assets") {
    Client client;
    CHECK(client.type("fl|r(1)").hover().starts_with("```lua\nflr(x)\n```\n\n"));
    CHECK(contains(client.type("x = math.fl|oor(1)").hover(), "math.floor(x)"));
    CHECK(client.type("-- Hurts *all*.\nlocal function hit(a, --[[b]] c) end\nhi|t()").hover() ==
          "```lua\nlocal function hit(a, c)\n```\n\n5 tokens.\n\nHurts \\*all\\*.");
    CHECK(client.type("gravity = 0.2 -- down\nx = grav|ity").hover() == "```lua\ngravity = 0.2 -- down\n```");
    CHECK(client.type("spr('he|ro')" + some_assets).hover() == "```text\n== sprite hero ==\n.7.\n777\n```");
    CHECK(client.places("definition") == "game.cart 3:0-0");
    CHECK(contains(client.type("btn(⬅|)").hover(), "⬅️ = 0"));
}

TEST_CASE("half-written code keeps what the last good parse knew") {
    Client client;
    const auto with = [](const std::string& line, const std::string& use = "near") {
        return "local top = 1\nfunction first(near)\n" + line + "\n return " + use +
               "\nend\nfunction last(far) return far + top end";
    };
    client.type(with("")).completions();
    for (const std::string line : {" x = (|", " if | then", " local s = 'a\n |", " for i = 1, |"}) {
        CAPTURE(line);
        client.type(with(line));
        for (const std::string name : {"near", "top", "last"}) CHECK(client.offers_name(name));
        CHECK(!client.offers_name("far"));
        CHECK(client.at_cursor("documentSymbol").size() == 3);
    }
    CHECK(client.type(with(" local fresh = 1 if fresh then", "fre|sh")).places("definition") ==
          "game.cart 4:7-12");
    CHECK(client.type(with(" = to|p")).places("references") ==
          "game.cart 2:6-9, game.cart 4:3-6, game.cart 7:32-35");
    CHECK(client.type(with(" x = ", "ne|ar") + "\n== sprite").places("definition") == "game.cart 3:15-19");
}

TEST_CASE("a mistake in an asset or an #include does not stop the help with code") {
    Client client;
    client.disk.write("hero.lua", "function jump() end");
    CHECK(client.type("#include hero.lua\n#include gone.lua\nju|mp()\n== sprite a ==\nzz")
              .places("definition") == "hero.lua 0:9-13");
}

TEST_CASE("every request has an answer at every stage of typing a cart") {
    Client client;
    const std::string code =
        "local a,♥=1,{b=[[x]],['c']=2} function ♥.b:m(...) ::l:: if(a)goto l\n?self.x,'é\n"
        "for k in all{} do repeat local u until u end end spr\"hero\" --[[ ]] a..=f(function() end)";
    std::string_view rest = code;
    for (std::string typed; !rest.empty();) {
        typed += take_character(rest).text;
        CAPTURE(typed);
        for (const std::string& text : {typed + "|", "|" + std::string(rest), typed + "|\nend"}) {
            client.type(text);
            for (const std::string method : {"hover", "signatureHelp", "definition", "documentHighlight",
                                             "prepareRename", "documentSymbol"})
                client.at_cursor(method);
        }
        CHECK(client.type(typed + "|").at_cursor("completion").is_array());
    }
}
