// A crash behind eight presses, written in many ways.
#include "tests/monkey/hunt.hpp"

namespace mote::test {
namespace {

const std::string noise = R"(
    ticks, seconds, wind, sparks, weeds = 0, 0, 0, {}, {}
    function stir()
      ticks += 1
      if (ticks % 30 == 0) seconds += 1
      wind = mid(-8, wind + flr(rnd(3)) - 1, 8)
      if (rnd(10) < 1) weeds["w" .. flr(rnd(20))] = flr(rnd(20))
      if (btnp() > 0 or rnd(4) < 1) add(sparks, {x = rnd(128), colour = flr(rnd(16)), life = 9})
      for spark in all(sparks) do
        spark.life -= 1
        if (spark.life == 0) del(sparks, spark)
      end
    end
    code = {2, 2, 3, 3, 0, 1, 4, 5}
)";

// `lock` defines is_open(), which is called once an update.
void check_opens(const std::string& lock) {
    uint32_t seed = 0;
    for (const std::string update : {"_update", "_update60", "_update", "_update60"}) {
        CAPTURE(update);
        std::string code = noise + lock;
        code.append("\nfunction ").append(update).append("() stir() assert(not is_open(), 'open') end");
        CHECK(Hunt(code, ++seed).error() == "open");
    }
}

TEST_CASE("it opens a lock that has a branch for each step") {
    check_opens(R"(
        function is_open()
          local b = btnp()
          if b == 0 then
          elseif not s and b == 4 then s = "a"
          elseif s == "a" and b == 4 then s = "b"
          elseif s == "b" and b == 8 then s = "c"
          elseif s == "c" and b == 8 then s = "d"
          elseif s == "d" and b == 1 then s = "e"
          elseif s == "e" and b == 2 then s = "f"
          elseif s == "f" and b == 16 then s = "g"
          elseif s == "g" and b == 32 then return true
          else s = nil end
        end)");
}

TEST_CASE("it opens a lock that is driven by a table, wherever the progress is kept") {
    const auto lock = [](const std::string& declaration, const std::string& at) {
        return declaration + "\nfunction is_open()\nif (btnp() > 0) " + at + " = btnp() == 1 << code[" + at +
               " + 1] and " + at + " + 1 or 0\nreturn " + at + " == 8 end";
    };
    check_opens(lock("at = 0", "at"));
    check_opens(lock("local at = 0", "at"));
    check_opens(lock("game = {doors = {{at = 0}}}", "game.doors[1].at"));
    check_opens(R"(
        function is_open()
          if (btnp() > 0) poke(0x4300, btnp() == 1 << code[@0x4300 + 1] and @0x4300 + 1 or 0)
          return @0x4300 == 8
        end)");
}

TEST_CASE("it opens a lock whose progress is a coroutine's place in a loop") {
    check_opens(R"(
        function listen()
          for button in all(code) do
            repeat yield() until btnp() > 0
            if (btnp() ~= 1 << button) return
          end
          opened = true
        end
        function is_open()
          if (not listener or not coresume(listener)) listener = cocreate(listen)
          return opened
        end)");
}

TEST_CASE("it opens a lock that reads btn, and starts again if a button stays down") {
    check_opens(R"(
        at = 1
        function is_open()
          if (btn() > 0) at = btn() == 1 << code[at] and at + 1 or 1
          return at > 8
        end)");
}

TEST_CASE("it opens a lock that allows no gap between presses, and one that times out") {
    check_opens(R"(
        at, code = 1, {2, 3, 2, 3, 0, 1, 4, 5}
        function is_open()
          at = btnp(code[at]) and at + 1 or 1
          return at > 8
        end)");
    check_opens(R"(
        at, idle = 1, 0
        function is_open()
          idle += 1
          if (idle > 8) at = 1
          if (btnp() > 0) idle, at = 0, btnp() == 1 << code[at] and at + 1 or 1
          return at > 8
        end)");
}

TEST_CASE("it opens a lock that compares the latest presses with a string or a list") {
    check_opens(R"(
        latest = ""
        function is_open()
          for b = 0, 5 do
            if (btnp(b)) latest = sub(latest .. sub("lrudox", b + 1, b + 1), -8)
          end
          return latest == "uuddlrox"
        end)");
    check_opens(R"(
        latest = {}
        function is_open()
          for b = 0, 5 do
            if (btnp(b)) add(latest, b)
          end
          while (#latest > 8) deli(latest, 1)
          local same = true
          for i = 1, 8 do same = same and latest[i] == code[i] end
          return same
        end)");
}

TEST_CASE("it opens a lock on the second player's buttons") {
    check_opens(R"(
        at = 1
        function is_open()
          for b = 0, 5 do
            if (btnp(b, 1)) at = b == code[at] and at + 1 or 1
          end
          return at > 8
        end)");
}

}  // namespace
}  // namespace mote::test
