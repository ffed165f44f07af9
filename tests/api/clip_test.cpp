#include <cstring>

#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// Each round makes one call with random arguments, over a screen of noise.
const std::string rounds = R"(
    function n() return rnd(8) < 1 and rnd(-1) or rnd(190) - 30 end
    function small() return rnd(8) < 1 and rnd(-1) or rnd(20) - 2 end
    function flag() return rnd(2) < 1 end
    function text()
      local s = rnd{'', '\^w', '\^t', '\^i', '\#3', '\^o7ff', '\^u', '\014', '\^:ffffffffffffffff', '\^p\^-b'}
      for i = 0, rnd(60) do s ..= rnd(9) < 1 and rnd{'\n', '\t', '\b', '\+00', '\v5a'} or chr(16 + rnd(240)) end
      return s
    end
    for address = 0, 0x7ffc, 4 do if (address < 0x5f00 or address >= 0x6000) poke4(address, rnd(-1)) end
    while true do
      clip(rnd(100) - 10, rnd(100) - 10, rnd(100), rnd(100))
      if (flag()) camera(n() - 64, n() - 64) else camera()
      fillp(flag() and rnd(-1) or 0)
      color(rnd(256))
      poke(0x5f34, rnd(4))                       -- Patterns in colours, and inverted fills.
      poke(0x5f5e, flag() and rnd(256) or 0xff)  -- Bitplanes.
      draw()
      printh('drawn')
      flip()
    end
== sprite tile ==
89abcdef1
1.3456789
== map room T=tile ==
TTTTTT
T.TTTT
TTTTTT)";

int pixel(const Memory& memory, int x, int y) {
    return memory[at::screen + y * 64 + x / 2] >> x % 2 * 4 & 15;
}

}  // namespace

// cls, and print when it scrolls or clears the screen, ignore the clip as they do in PICO-8.
TEST_CASE("property: no drawing call writes outside the clip") {
    for (const std::string call : {
             "pset(n(), n()) pset(peek(0x5f20) + rnd(9) - 4, peek(0x5f21) + rnd(9) - 4)",
             "line(n(), n(), n(), n(), n()) line(n(), n())",
             "rect(n(), n(), n(), n(), n())",
             "rectfill(n(), n(), n(), n(), rnd(-1))",
             "rrect(n(), n(), n(), n(), small(), n())",
             "rrectfill(n(), n(), n(), n(), small(), rnd(-1))",
             "circ(n(), n(), n(), n())",
             "circfill(n(), n(), n(), rnd(-1))",
             "oval(n(), n(), n(), n(), n())",
             "ovalfill(n(), n(), n(), n(), rnd(-1))",
             "spr(n(), n(), n(), small(), small(), flag(), flag())",
             "sspr(small(), small(), n(), n(), n(), n(), n(), n(), flag(), flag())",
             "map(small(), small(), n(), n(), small(), small())",
             "tline(n(), n(), n(), n(), small(), small(), rnd(1), rnd(1))",
             "print(text(), n(), n())",
             "for i = 1, 9 do spr('tile', n(), n(), flag(), flag()) end",
             "sspr('tile', 0, 0, 9, 2, n(), n(), n(), n(), flag(), flag())",
             "map('room', n(), n())",
             "tline('room', n(), n(), n(), n(), rnd(2), 0, rnd(0.1), 0)",
         }) {
        CAPTURE(call);
        RunningCart run(mote_cart("function draw() " + call + " end" + rounds), {.seed = 1, .cpu = 64});
        const Memory& memory = run.machine().memory;
        run.step(2);
        int inside = 0, outside = 0;
        for (int round = 0; round < 100; ++round) {
            const Memory before = memory;
            for (const size_t drawn = run.events.size(); run.events.size() == drawn;)
                REQUIRE(run.step().error() == "");
            const uint8_t* edges = &memory[at::clip];
            const Rect clip{edges[0], edges[1], edges[2], edges[3]};
            for (int y = 0; y < screen_side; ++y) {
                if (std::memcmp(&before[at::screen + y * 64], &memory[at::screen + y * 64], 64) == 0)
                    continue;
                for (int x = 0; x < screen_side; ++x)
                    (clip.contains({x, y}) ? inside : outside) +=
                        pixel(before, x, y) != pixel(memory, x, y) ? 1 : 0;
            }
            outside += std::memcmp(&before[0], &memory[0], at::draw_palette) != 0 ? 1 : 0;
            outside += std::memcmp(&before[0x8000], &memory[0x8000], 0x8000) != 0 ? 1 : 0;
        }
        CHECK(inside > 0);
        CHECK(outside == 0);
    }
}
