// A global that is never set is an error only where its nil would certainly fail.
#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"
#include "tools/check/check.hpp"

using namespace mote;

namespace {

// The severity of the one finding for a Mote cart with this code.
std::string severity_for(const std::string& code) {
    const Workspace here;
    const Findings findings = check_files({here.write("a.lua", code)}).front();
    if (findings.kept().size() != 1 || findings.kept().front().rule != Rule::global) return as_text(findings);
    return findings.kept().front().severity == Severity::error ? "error" : "warning";
}

// Each cart is also run, to hold the check to what the console does.
void expect_severity(const std::string& severity, std::initializer_list<std::string> carts) {
    for (const std::string& code : carts) {
        CAPTURE(code);
        CHECK(severity_for(code) == severity);
        const Workspace here;
        here.write("a.lua", code);
        CHECK(here.mote("run a.lua --headless --frames 2").exit == (severity == "error" ? 1 : 0));
    }
}

}  // namespace

TEST_CASE("each use of nil that fails is an error") {
    expect_severity("error", {"pritn(1)",
                              "score = 0 score = scroe + 1",
                              "?1 / q",
                              "q += 1",
                              "?q.x",
                              "?q[1]",
                              "q.x = 1",
                              "q:go()",
                              "return q()",
                              "?-q",
                              "?#q",
                              "?@q",
                              "?q & 1",
                              "?'a' .. q .. 'b'",
                              "?1 < q",
                              "?q >= 1",
                              "for i = 1, q do end",
                              "for k in q do end",
                              "v = {} v[q] = 1",
                              "function q.f() end",
                              "?math.flor(1)",
                              "local p = q p.x = 1",
                              "local p = q function _draw() ?p.x\nend"});
}

TEST_CASE("nil may be tested, compared, stored and passed") {
    expect_severity("warning",
                    {"if debug then cls() end", "x = q or 0", "x = (q or 0) + 1", "?q", "x = q",
                     "x = {q, a = q}", "?q == 1", "?not q", "return q", "v = {} ?v[q]",
                     "for v in all(q) do end", "x = (t() < 9 and 1 or q) + 1", "local p = q p = {} p.x = 1",
                     "local p = q function set() p = {} end set() p.x = 1"});
}

TEST_CASE("a use behind a guard is a warning") {
    expect_severity("warning", {"if q then q() end",
                                "if (q) q()",
                                "x = q and q.y",
                                "x = not q or q.y",
                                "if q ~= nil then q() end",
                                "if nil == q then else q() end",
                                "if q == 1 then q += 1 end",
                                "if t() < 9 and q and q.y then q() end",
                                "while q do q() end",
                                "if type(q) == 'function' then q() end",
                                "if type(q) ~= 'nil' then q() end",
                                "function _draw() if not q then return end q() end",
                                "for i = 1, 2 do if (not q) break\nq() end",
                                "if (not q) goto done\nq() ::done::",
                                "if (not q) stop()\nq()",
                                "local f = q if f then f() end",
                                "local has = t() < 9 and q if has then q() end",
                                "pcall(function() q() end)",
                                "coresume(cocreate(function() q() end))",
                                "if (not camera) q()",
                                "pico = type(camera) == 'function' if (pico == false) q()",
                                "has_q = q ~= nil function _draw() if (has_q) q()\nend"});
}

TEST_CASE("a guard covers only the code that it skips") {
    expect_severity("error", {"if q then cls() end q()", "if not q then q() end", "x = q or q.y",
                              "if q then else q() end", "if q or t() < 9 then q() end",
                              "if type(q) ~= 'table' then ?q.x\nend",
                              "function _draw() if q then return end q() end", "for v in all{1} do q() end",
                              "for i = 1, 0 do return end q()", "for v in all{} do return end q()",
                              "repeat q() until true", "function stop() end if (not q) stop()\nq()"});

    const Workspace here;
    here.write("a.lua", "if (q) q()\nx = 1 + q");
    CHECK(here.mote("check a.lua").output.starts_with("a.lua:2:9: error: 'q' is read but never set"));
}

TEST_CASE("a switch that is never turned on is a guard") {
    expect_severity("warning", {"if false then q() end", "local e = false function f(e) e = 1 end if (e) q()",
                                "debug = false function _draw() if (debug) q()\nend",
                                "local debug = false function _draw() if (debug) q()\nend"});
    expect_severity(
        "error",
        {"debug = false function _draw() debug = not debug if (debug) q()\nend",
         "local debug = false function _init() debug = true end function _draw() if (debug) q()\nend"});
}

TEST_CASE("a switch that changes while the cart runs is no guard") {
    expect_severity("error",
                    {"function _draw() if (not ready) q()\nready = true end",
                     "on = true function _init() on = false end function _draw() if (not on) q()\nend"});
}

TEST_CASE("a function that nothing calls cannot fail") {
    expect_severity("warning",
                    {"function old() q() end", "local function old() q() old() end",
                     "function a() b() end function b() a() q() end", "v = {} function v:old() q() end",
                     "function show() q() end if q then show() end"});
    expect_severity(
        "error", {"function a() b() end function b() q() end a()", "local function f() q() end _draw = f",
                  "local function _init() q() end", "v = {} function v:go() q() end v:go()",
                  "modes = {play = function() q() end} mode = 'play' modes[mode]()",
                  "foreach({1}, function() q() end)", "?setmetatable({}, {__index = function() q() end}).x"});
}

TEST_CASE("a failure in a coroutine that is kept is an error, though the cart would not stop") {
    CHECK(severity_for("local scene = cocreate(function() q() end) coresume(scene)") == "error");
}

TEST_CASE("a function can be called from another module") {
    const Workspace here;
    here.write("a.lua", "require 'lib' used()");
    here.write("lib.lua", "function used() first() end\nfunction unused() second() end");
    const std::string found = here.mote("check a.lua").output;
    CHECK(contains(found, "lib.lua:1:17: error: 'first'"));
    CHECK(contains(found, "lib.lua:2:19: warning: 'second'"));
}

TEST_CASE("a file that another of the named files includes may rely on that file's globals") {
    const Workspace here;
    here.write("game.p8", p8_text("hero = {}\n#include part.p8"));
    here.write("part.p8", p8_text("hero.x = 1"));
    CHECK(here.mote("check part.p8").exit == 1);
    CHECK(here.mote("check ./part.p8 game.p8").exit == 0);
    here.write("part.p8", p8_text("heor.x = 1"));
    CHECK(here.mote("check game.p8 part.p8").exit == 1);
}

TEST_CASE("a PICO-8 cart may look for a call that only Mote has") {
    const Workspace here;
    here.write("guarded.p8", p8_text("if (pcall) pcall(cls)"));
    here.write("bare.p8", p8_text("pcall(cls)"));
    CHECK(here.mote("check guarded.p8").exit == 0);
    CHECK(here.mote("check bare.p8").exit == 1);
}

TEST_CASE("--strict fails on warnings, and --allow turns a rule off") {
    const Workspace here;
    here.write("warned.lua", "if (debug) cls()");
    here.write("bad.lua", "pritn(1) spr 'gone'");
    CHECK(here.mote("check warned.lua").exit == 0);
    CHECK(here.mote("check --strict warned.lua").exit == 1);
    CHECK(here.mote("check --strict --allow global warned.lua").exit == 0);
    CHECK(here.mote("check --allow global bad.lua").output.starts_with("bad.lua:1:14: error: no sprite"));
    CHECK(here.mote("check --allow global --allow asset bad.lua").output.starts_with("bad.lua: ok"));
    CHECK(here.mote("check --allow global,asset bad.lua").exit == 0);
    CHECK(here.mote("check --allow globals bad.lua").exit == 2);
    const Workspace::Result refused = here.mote("check --allow syntax bad.lua");
    CHECK(refused.exit == 2);
    CHECK(refused.errors ==
          "mote: --allow takes global, mote-only, asset, module, callback, limit, pasted, number; not "
          "'syntax'\n");
}
