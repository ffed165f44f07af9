#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("--eval prints values when the run ends, and changes nothing") {
    const Workspace here;
    here.write("game.p8", p8_text(R"(local hidden = 0x0.0001
list = {1, "two\n", {}, x = true, ["a b"] = print, [9] = 0.5} list.again = list
function _update60() hidden += 0x0.0001 n = (n or 0) + 1 end)"));
    const auto run = here.mote(
        "--eval n game.p8 --headless --frames 2 --eval hidden --eval 'add(list, 4), #list' --eval list "
        "--eval 'printh\"♥\"'");
    CHECK(
        run.output ==
        "2\n0.00005\n4, 4\n{1, \"two\\n\", {}, [9]=0.5, [\"a b\"]=function, again={...}, x=true}\n♥\nnil\n");
    CHECK(run.exit == 0);
}

TEST_CASE("--eval lays out a table that is too wide for a line") {
    const Workspace here;
    const std::string text(60, 'a');
    here.write("game.p8", p8_text("s = '" + text + "'"));
    CHECK(here.mote("game.p8 --headless --eval '{s, {1}, k = s}'").output ==
          "{\n  \"" + text + "\",\n  {1},\n  k=\"" + text + "\"\n}\n");
}

TEST_CASE("an --eval that fails, or never ends, says so and exits 2") {
    const Workspace here;
    here.write("game.p8",
               p8_text("function forever() while true do end end\nfunction bad() return nil + 1 end"));
    const auto run =
        here.mote("game.p8 --headless --eval 'x = 1' --eval 'bad()' --eval 'forever()' --eval 7");
    CHECK(contains(run.errors, "mote: --eval 'x = 1': "));
    CHECK(contains(run.errors, "mote: --eval 'bad()': game.p8:5: attempt to perform arithmetic"));
    CHECK(contains(run.errors, "'forever()': stuck"));
    CHECK(run.output == "7\n");
    CHECK(run.exit == 2);
    CHECK(here.mote("game.p8 --headless --frames 0 --eval 1").errors ==
          "mote: --eval '1': the cart has not started yet\n");
}

TEST_CASE("an error shows the locals of its innermost calls, which --eval can see too") {
    const Workspace here;
    here.write("game.p8", p8_text(R"(local function hit(who, _ENV)
  for i = 1, 1 do who.hp -= amount end
end
function _init()
  local long = {} for i = 1, 99 do long[i] = i end
  hit({name = "ann"}, {amount = 2})
end)"));
    const auto run = here.mote("game.p8 --headless --report report.json --eval 'who.name .. flr(amount)'");
    CHECK(run.errors == R"(game.p8:5: attempt to perform arithmetic on field 'hp' (a nil value)
    for i = 1, 1 do who.hp -= amount end
  game.p8:5: in function 'hit'
      who = {name="ann"}
      _ENV = {amount=2}
      i = 1
  game.p8:9: in function '_init'
      long = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, ...}
)");
    CHECK(run.output == "\"ann2\"\n");
    CHECK(run.exit == 1);
    CHECK(nlohmann::json::parse(here.read("report.json").value())["error"]["traceback"][0]["locals"]["i"] ==
          "1");
}
