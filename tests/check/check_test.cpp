#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"
#include "tools/check/check.hpp"

using namespace mote;

namespace {

// The findings for a file, a line for each, without the folder.
std::string findings_in(const Workspace& here, const std::string& name) {
    std::string text;
    const Findings findings = check_files({here.path(name)}).front();
    for (const Finding& finding : findings.kept()) text += as_text(finding);
    return replace_all(text, here.path(""), "");
}

std::string findings_for(const std::string& text, const std::string& name = "a.lua") {
    const Workspace here;
    here.write(name, text);
    return findings_in(here, name);
}

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += replace_all(text, "#", std::to_string(i));
    return all;
}

// The code starts on line 3.
std::string with_assets(const std::string& code) {
    return "mote cart 1\n== code ==\n" + code +
           "\n== sprite hero tags=solid ==\n1\n== map room H=hero ==\nH\n== sound ding ==\na4\n"
           "== music theme ==\nding\n== sample thud ==\nAAAA\nAAAA\n";
}

}  // namespace

TEST_CASE("a syntax error has its line, and its column as an editor counts it") {
    CHECK(findings_for("x = 1\ny = '♥é' )\n") == "a.lua:2:10: error: unexpected symbol near ')'\n");
    CHECK(findings_for("mote cart 1\n== sprite a ==\n1z\n", "a.cart").starts_with("a.cart:3:2: error: "));
}

TEST_CASE("the locals that the console adds count towards Lua's limit") {
    CHECK(contains(findings_for(repeated("local v#\n", 190)), "too many local variables"));
}

TEST_CASE("a global that is never set is reported once, at its first use, with the nearest name") {
    CHECK(findings_for("score = 0\nfunction _draw() x = 1 + scroe end\nscroe()") ==
          "a.lua:2:26: error: 'scroe' is read but never set; did you mean 'score'?\n");
    CHECK(contains(findings_for("rectfil(0, 0, 1, 1)"), "did you mean 'rectfill'?"));
    CHECK(contains(findings_for("local speed = 1 print(sped)"), "did you mean 'speed'?"));
    CHECK(contains(findings_for("do local n = 1 end print(n)"), "the local of that name is not in scope"));
    CHECK(contains(findings_for("print(zebra_crossing)"), "list it in a '-- globals:' comment"));
    CHECK(findings_for("v = {}\nv.lost = lost\n  + 1").starts_with("a.lua:2:10: error: 'lost'"));
}

TEST_CASE("changing a global is not setting it") {
    for (const char* code : {"lives -= 1", "lives = lives * 2 + 1", "lives ..= 'a'"})
        CHECK(contains(findings_for(code), "'lives' is read but never set"));
    for (const char* code : {"lives = (lives or 0) + 1", "a = 1 lives = a + 1 ?lives", "b, c = 1, 2 ?b + c"})
        CHECK(findings_for(code) == "");
}

TEST_CASE("globals are told apart in a function with more constants than an instruction can name") {
    const std::string many = repeated("g# = 'text#'\n", 300);
    CHECK(findings_for(many + "print(g299, math.pi)") == "");
    CHECK(findings_for(many + "print(g2999 + 1)").starts_with("a.lua:301:7: error: 'g2999'"));
}

TEST_CASE("a comment declares globals that are set from elsewhere") {
    CHECK(findings_for("print(god_mode, level, math.sign) -- globals: god_mode, level math.sign") == "");
    CHECK(findings_for("print(god_mode, '-- globals: god_mode')") != "");
}

TEST_CASE("the fields of Lua's libraries and the methods of string literals are known") {
    CHECK(findings_for("?math.flor(1)") ==
          "a.lua:1:7: error: 'math.flor' is read but never set; did you mean 'math.floor'?\n");
    CHECK(findings_for("?('%d'):fromat(1)") ==
          "a.lua:1:9: error: strings have no method 'fromat'; did you mean 'string.format'?\n");
    CHECK(findings_for("function string.trim() end ?string.trim(), ('a'):trim(), ('a'):upper()") == "");
    CHECK(findings_for("table = {} ?table.legs, _pausemenu.any") == "");
}

TEST_CASE("code under an _ENV of its own is left alone") {
    CHECK(findings_for("function move(_ENV) x += dx return function() return y end end") == "");
    CHECK(findings_for("do local _ENV = {hp = 1} end\n?hp + 1").starts_with("a.lua:2:2: error: 'hp'"));
}

TEST_CASE(
    "where globals can be set unseen, a name in a string or a field may be one, and others are warned of") {
    CHECK(findings_for("for k in all(split'hp,mp') do _ENV[k] = 0 end ?hp + mp") == "");
    CHECK(findings_for("_G.hp = 1 xpcall(print, trace, hp, _G.luck, _VERSION)") == "");
    CHECK(findings_for("g = _ENV g.hp = 1\n?hp + luck").starts_with("a.lua:2:7: warning: 'luck'"));
}

TEST_CASE("a PICO-8 cart is told what only Mote has") {
    const auto pico8 = [](const std::string& code) { return findings_for(p8_text(code), "a.p8"); };
    CHECK(pico8("?btn(LEFT)") ==
          "a.p8:4:6: warning: 'LEFT' is only for Mote carts; PICO-8 does not have it\n");
    CHECK(pico8("?_G.x").starts_with("a.p8:4:2: error: '_G' is only for Mote carts"));
    CHECK(pico8("?math.floor(1)").starts_with("a.p8:4:2: error: 'math' is only for Mote carts"));
    CHECK(pico8("s = 'a' ?s:upper()").starts_with("a.p8:4:12: error: the string method 'upper' is only"));
    CHECK(pico8("sfx'ding'").starts_with("a.p8:4:4: warning: a name in sfx is only for Mote carts"));
    CHECK(pico8("v = {len = abs} function overlap() end sfx'1' ?v:len(), overlap(), btn(⬅️)") == "");
}

TEST_CASE("includes and required modules are checked with the cart, by their own lines") {
    const Workspace here;
    here.write("a.lua", "#include inc.lua\nrequire 'lib.one'\n?from_include + from_module\n");
    here.write("inc.lua", "from_include = 1\n?oops()");
    here.write("lib/one.lua", "require('lib/two.lua')\nspr('ghost')");
    here.write("lib/two.lua", "require 'lib.one' from_module = from_include");
    const std::string found = findings_in(here, "a.lua");
    CHECK(found.starts_with("inc.lua:2:2: error: 'oops'"));
    CHECK(found.ends_with("comment\nlib/one.lua:2:5: error: no sprite is named 'ghost'\n"));

    here.write("lib/two.lua", "x = = 1");
    CHECK(contains(findings_in(here, "a.lua"), "lib/two.lua:1:5: error: unexpected symbol"));
    CHECK(findings_for("require 'gone'") ==
          "a.lua:1:9: error: there is no 'gone.lua' beside the cart to require\n");
    CHECK(contains(findings_for("require('level' .. 1) ?boss"), "warning: 'boss'"));
}

TEST_CASE("asset names are checked in each call that takes one") {
    CHECK(findings_for(with_assets(R"(
        spr("hero") sspr("hero") sget("hero") anim("hero") tline("hero") tline("room") map("room")
        mget("room") mset("room", 0, 0, "hero") maphit("room", 0, 0, 8, 8, "solid") sfx("ding") sfx("thud")
        music("theme") spr("12") spr("he" .. "ro") spr(tostr("other")) print("other"))"),
                       "a.cart") == "");

    const std::pair<std::string, std::string> cases[] = {
        {"spr('heor', 0, 0)", "3:5: error: no sprite is named 'heor'; did you mean 'hero'?"},
        {"sspr('room')", "no sprite is named 'room'"},
        {"sget('x')", "no sprite is named"},
        {"anim 'x'", "no sprite is named"},
        {"tline('x')", "no map or sprite is named"},
        {"map('hero', unpack{0, 0})", "no map is named 'hero'"},
        {"return mget('x')", "no map is named"},
        {"mset('room', flr(1), 0, 'x')", "no sprite is named"},
        {"sprsize('heor')", "no sprite is named 'heor'"},
        {"mapsize('rom')", "no map is named 'rom'"},
        {"mapreset('rom')", "no map is named 'rom'"},
        {"mapcells('rom')", "no map is named 'rom'"},
        {"mapcells('room', 'slid')", "no sprite or tag is named 'slid'"},
        {"maphit('room', 0, 0, 8, 8, 'slid')", "no sprite or tag is named 'slid'; did you mean 'solid'?"},
        {"sfx('theme')", "no sound is named"},
        {"music('ding')", "no music is named"},
        {"spr(btn(X) and 'x' or 'hero', t() > 1 and 1 or 2)", "3:16: error: no sprite is named 'x'"},
        {"spr(btn(X) and 'hero' or 'x')", "3:26: error: no sprite is named 'x'"},
    };
    for (const auto& [code, expected] : cases) {
        const std::string found = findings_for(with_assets(code), "a.cart");
        CAPTURE(found);
        CHECK(contains(found, expected));
        CHECK(std::ranges::count(found, '\n') == 1);
    }
}

TEST_CASE("a call that the cart has replaced takes any string") {
    CHECK(findings_for("function map() end map('x') local function sfx() end sfx('x')") == "");
}

TEST_CASE("an unused function that is nearly a missing callback is an error") {
    CHECK(findings_for("function _updat()\nend") ==
          "a.lua:1:10: error: '_updat' is never called; did you mean '_update'?\n");
    CHECK(contains(findings_for("function draw() end"), "did you mean '_draw'?"));
    CHECK(contains(findings_for("_Init = function() end"), "did you mean '_init'?"));
    CHECK(contains(findings_for("local function _update_60() end"), "did you mean '_update60'?"));
    for (const char* code :
         {"function draw() end function _draw() end", "function draw() end draw()",
          "local function init() end init()", "function update() end function _update60() end",
          "local function _draw() end function draw() end", "draw = true"})
        CHECK(findings_for(code) == "");
}

TEST_CASE("such a function is a warning where it may be a spare one") {
    CHECK(contains(findings_for("function draw() end cls()"), "warning: 'draw'"));
    CHECK(contains(findings_for("function _draw() function init() end end"), "warning: 'init'"));
    CHECK(contains(findings_for("function draw() end function _update() end cls()"), "error: 'draw'"));
    CHECK(contains(findings_for("function _drwa() end cls()"), "error: '_drwa'"));
}

TEST_CASE("a test file has the tests' calls, and not the console's") {
    CHECK(findings_for("cart 'a' test('a', function() expect(game.x, flr(math.random())) end)",
                       "a.test.lua") == "");
    CHECK(contains(findings_for("expcet(1)", "a.test.lua"), "did you mean 'expect'?"));
    CHECK(contains(findings_for("cls()", "a.test.lua"), "'cls' is read but never set"));
}

TEST_CASE("only a PICO-8 cart is held to PICO-8's limits") {
    const std::string at_limit = repeated("x=1\n", 2730) + "cls()";
    CHECK(findings_for(p8_text(at_limit), "a.p8") == "");
    CHECK(findings_for(p8_text(at_limit + " return"), "a.p8") ==
          "a.p8: error: too large for PICO-8: 8193 tokens, which is 1 over the limit of 8192\n");
    CHECK(contains(findings_for(p8_text(std::string(65536, '-')), "a.p8"),
                   "error: too large for PICO-8: 65536 ch"));
    CHECK(findings_for(at_limit + at_limit + std::string(65536, '-')) == "");

    std::string noise = "--";
    for (uint32_t state = 1; noise.size() < 30000; state = state * 1664525 + 1013904223)
        noise += digit_text(static_cast<int>(state >> 27));
    CHECK(findings_for(p8_text(noise), "a.p8").starts_with("a.p8: warning: too large for a .p8.png"));
}

TEST_CASE("mote check sums up each file, and exits by the worst") {
    const Workspace here;
    here.write("good.p8", p8_text("x=1"));
    here.write("warned.p8", p8_text("sfx'a'"));
    here.write("bad.lua", repeated("unknown#()\n", 102));

    const Workspace::Result good = here.mote("check good.p8 warned.p8");
    CHECK(good.exit == 0);
    CHECK(good.output.starts_with("good.p8: ok; 3/8192 tokens, 3/65535 characters, "));
    CHECK(contains(good.output, "warned.p8: 1 warning; "));

    const Workspace::Result bad = here.mote("check bad.lua good.p8");
    CHECK(bad.exit == 1);
    CHECK(contains(bad.output, "bad.lua: 102 errors, 2 not shown; 204 tokens, "));

    const Workspace::Result missing = here.mote("check gone.p8 bad.lua");
    CHECK(missing.exit == 2);
    CHECK(missing.output.starts_with("gone.p8: error: "));
    CHECK(contains(missing.output, "bad.lua: 102 errors"));
}

TEST_CASE("mote check --json gives the same as data") {
    const Workspace here;
    here.write("a.p8", p8_text("?♥♥♥()\n♥♥=1"));
    const Workspace::Result result = here.mote("check --json a.p8");
    CHECK(result.exit == 1);
    const auto all = nlohmann::json::parse(result.output);
    const auto& file = all.at("files").at(0);
    CHECK(all.at("limits").at("tokens") == 8192);
    CHECK(file.at("tokens") == 6);
    CHECK(file.at("findings").at(0) == nlohmann::json::parse(R"({
        "file": "a.p8", "line": 4, "column": 2, "severity": "error", "rule": "global",
        "message": "'♥♥♥' is read but never set; did you mean '♥♥'?"})"));
}

TEST_CASE("a literal that wraps round is a warning in a Mote cart") {
    CHECK(findings_for("x = 1\ny = '♥' .. 40000\n") ==
          "a.lua:2:12: warning: '40000' wraps round to -25536, since numbers go from -32768 to just under "
          "32768\n");
    for (const std::string number : {"32768", "-32769", "-32768.5", "0x10000", "0b10000000000000000"})
        CHECK_MESSAGE(contains(findings_for("x = " + number), "wraps round"), number);
    CHECK(findings_for("x = {32767.999, -32768, 0xffff.ffff, 0x00008000, '40000'} -- 40000") == "");
    CHECK(findings_for(p8_text("poke(40000, 1)"), "a.p8") == "");
}
