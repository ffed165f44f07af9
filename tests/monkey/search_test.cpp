#include "tests/monkey/hunt.hpp"
#include "tools/monkey/controls.hpp"

namespace mote::test {
namespace {

TEST_CASE("it gets past a title screen and travels far") {
    CHECK(Hunt(R"(
        x, y = 0, 0
        function _update()
          started = started or btn(4) and btn(5)
          if (not started) return
          if (btn(0)) x -= 0.5
          if (btn(1)) x += 0.5
          if (btn(2)) y -= 0.5
          if (btn(3)) y += 0.5
          assert(x < 600, "off the map")
        end)")
              .error() == "off the map");
}

TEST_CASE("it plays long enough for a count of frames to overflow") {
    CHECK(Hunt("n = 0 function _update60() n += 1 assert(n > 0) end").search(2'000'000).finding);
}

TEST_CASE("it clicks, scrolls, types and holds keys once the devkit is on") {
    const auto error_when = [](const std::string& condition) {
        return Hunt("poke(0x5f2d, 1) function _update() assert(not (" + condition + "), 'hit') end").error();
    };
    CHECK(error_when("stat(34) == 2 and stat(32) \\ 8 == 11 and stat(33) \\ 8 == 3") == "hit");
    CHECK(error_when("stat(36) < 0") == "hit");
    CHECK(error_when("stat(30) and stat(31) == '?'") == "hit");
    CHECK(error_when("stat(28, 225)") == "hit");
}

TEST_CASE("it works the cart's items in the pause menu") {
    CHECK(Hunt(R"(
        for i = 1, 4 do menuitem(i, "nothing", function() end) end
        menuitem(5, "volume", function(b) assert(b ~= 2, "too loud") end)
        function _update() end)")
              .error() == "too loud");
}

TEST_CASE("it follows a cart into another, and counts the lines of both") {
    Hunt hunt("function _update()\nif (btnp(4)) load('next')\nend");
    hunt.storage.carts["next"] =
        p8("function _update()\nif btn(0) and time() < 0 then\nx = 1\nend\nend", "next.p8");
    const auto lines = hunt.search(5000).lines;
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].file == "next.p8");
    CHECK(lines[0].reached == 2);
    CHECK(lines[0].total == 3);
    CHECK(lines[1].reached == lines[1].total);
}

TEST_CASE("a cart that ends is a dead end, and the search goes on") {
    const std::string exits = "function _update()\nif (btn(4)) stop()\nif (btn(5)) extcmd('shutdown')\n";
    const monkey::Search search = Hunt(exits + "end").search(5000);
    CHECK_FALSE(search.finding);
    CHECK(search.frames == 5000);
    CHECK(Hunt(exits + "assert(time() < 20, 'late') end").error() == "late");
}

TEST_CASE("it soon gives up on a cart that always ends at once") {
    const monkey::Search search = Hunt("print('hello')").search();
    CHECK_FALSE(search.finding);
    CHECK(search.frames < 1000);
}

TEST_CASE("a slow update is not stuck") {
    CHECK_FALSE(Hunt("function _update() if btnp(4) then for i = 1, 30000 do cls() end end end")
                    .search(3000)
                    .finding);
}

TEST_CASE("a seed decides the whole search") {
    const std::string code = "x = 0 function _update() if (btnp(rnd(6))) x += 1\nassert(x < 30) end";
    const auto moves = [&](uint32_t seed) { return Hunt(code, seed).search().finding.value().moves; };
    CHECK(moves(1) == moves(1));
    CHECK(moves(1) != moves(2));
}

TEST_CASE("checkpoints stay within their bytes, and the rare ones are kept") {
    const Hunt hunt(R"(
        at, code, flags = 1, {2, 2, 3, 3, 0, 1, 4, 5}, {}
        function _update()
          if (btnp() > 0) at = btnp() == 1 << code[at] and at + 1 or 1
          if (btnp() > 0) flags["f" .. flr(rnd(60))] = true
          assert(at <= 8)
        end)");
    constexpr size_t limit = 3 << 20;
    CHECK(hunt.search().peak_bytes > 2 * limit);
    const monkey::Search search = monkey::search(hunt.subject, {400'000}, limit);
    CHECK(search.peak_bytes <= limit);
    CHECK(search.finding);
}

TEST_CASE("the code tells which controls are worth trying") {
    const auto controls = [](const std::string& code) {
        const monkey::Controls found = monkey::controls_in(code);
        return std::string(found.other_players ? "p" : "") + (found.mouse ? "m" : "") +
               (found.keyboard ? "k" : "");
    };
    CHECK(controls("btn(1) btnp(max(a, b), 0) btn'4' stat(1) -- btn(0, 1) stat(32)") == "");
    CHECK(controls("btn(4, 1)") == "p");
    CHECK(controls("btnp(4, 0 + n)") == "p");
    CHECK(controls("btn()") == "p");
    CHECK(controls("b = btn") == "p");
    CHECK(controls("stat'34'") == "m");
    CHECK(controls("stat(28, key)") == "k");
    CHECK(controls("stat(n)") == "mk");
}

}  // namespace
}  // namespace mote::test
