#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/workspace.hpp"

namespace mote {

// A folder with a small game in it.
struct Project : Workspace {
    static constexpr const char* game = R"(hero = {x = 0, bag = {'key'}}
function _init() lives = 3 cartdata'best' best = dget(0) end
function _update()
  if btn(1) then
    hero.x += 1
  end
  if (btnp(5)) presses = (presses or 0) + 1 sfx(0) printh('fire ' .. presses) dset(0, presses)
  if (btn(3)) hero.y += 1
end
function _draw() cls(1) pset(hero.x, 0, 8) end
function add_up(list) local sum = 0 for v in all(list) do sum += v end return sum, #list end
__sfx__
000400001805024150303502c450)";

    Project() { write("game.p8", p8_text(game)); }

    // The code starts on line 2 of game.test.lua.
    Result test(const std::string& code, const std::string& options = "") const {
        write("game.test.lua", "cart 'game.p8'\n" + code + "\n");
        return shell("GITHUB_ACTIONS= \"$MOTE\" test " + options);
    }

    // "ok", or else the report of one test with this body, without its frame.
    std::string verdict(const std::string& body, const std::string& options = "") const {
        const Result result = test("test('t', function() " + body + " end)", options);
        CHECK(result.exit == (result.output.starts_with("ok") ? 0 : 1));
        if (result.exit == 0) return "ok";
        const size_t start = result.output.find('\n') + 1;
        return replace_all(result.output.substr(start, result.output.rfind("0 passed") - start), "   | ", "");
    }

    // The first line of that.
    std::string headline(const std::string& body, const std::string& options = "") const {
        const std::string report = verdict(body, options);
        return replace_all(report.substr(0, report.find('\n')), "game.test.lua:2: ", "");
    }
};

}  // namespace mote
