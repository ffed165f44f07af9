// A cart can see how garbage is collected, so that may never change: a saved state must play on as it would
// have.
#include "runtime/platform/files.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("the collector leaves the same memory and order of pairs as Lua's own did") {
    RunningCart cart(read_file(MOTE_SOURCE_DIR "/tests/script/collector.lua"));
    cart.step(3000);
    CHECK(cart.output ==
          "0xe055.2624 0x006f.d800 0x2bbd.d965 0x0068.fcc0 0xd006.b954 0x0070.5e40 0xf216.f84d 0x0070.66c0");
}

TEST_CASE("next does not take a new object for a dead key that once had its address") {
    CHECK(values_of("found", R"(
        found = 0
        for i = 1, 50 do
          local t = {[{}] = 1}
          t[next(t)] = nil
          stat(0)
          for j = 1, 200 do
            if (coresume(cocreate(next), t, {})) found += 1
          end
        end)") == "0");
}
