#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

// Sfx 0 to 3 become 32 audible notes of two ticks, and patterns 0 and 1 play the first two.
const std::string tunes = R"(
    for n = 0, 3 do memset(0x3200 + 68 * n, 0x0e, 64) poke(0x3200 + 68 * n + 65, 2) end
    poke(0x3100, 0, 64, 64, 64, 1, 64, 64, 64)
)";

const std::string named_assets = R"(
== sound ding speed=2 ==
a4 c5
== sound hum ==
[ c3 ]
== music theme ==
[ . hum ]
== sample click ==
6AMY/A==
)";

std::string mote_output(const std::string& code) {
    return output_of(mote_cart(code + named_assets));
}

}  // namespace

TEST_CASE("sfx returns its channel, or -1 when it starts nothing") {
    CHECK(values_of("sfx(1), sfx(2), sfx(3, 3), sfx(4, nil), sfx(5, 4), sfx(5, -3), sfx(64), sfx(-1)") ==
          "0 1 3 2 -1 -1 -1 -1");
    CHECK(values_of("select('#', music(0))") == "0");
}

TEST_CASE("sfx stops a channel, all channels, or one sound wherever it is") {
    const auto playing = [](const std::string& call) {
        return values_of("stat(46), stat(47), stat(48)", "sfx(7) sfx(8) sfx(9) " + call);
    };
    CHECK(playing("sfx(-1, 1)") == "7 -1 9");
    CHECK(playing("sfx(-1)") == "-1 -1 -1");
    CHECK(playing("sfx(-1, -2)") == "-1 -1 -1");
    CHECK(playing("sfx(9, -2)") == "7 8 -1");
    CHECK(playing("sfx(-2) sfx(-3) sfx(-1, 4)") == "7 8 9");
}

TEST_CASE("sfx takes an offset and a length, and can release a loop") {
    CHECK(output_of(tunes +
                    "sfx(0, 0, 5, 3) printh(stat(50)) flip() printh(stat(50)) flip() printh(stat(46))") ==
          "5 7 -1");
    const std::string wait = " for i = 1, 20 do flip() end";
    CHECK(values_of("stat(46)", tunes + "poke(0x3243, 4) sfx(0)" + wait) == "0");
    CHECK(values_of("stat(46)", tunes + "poke(0x3243, 4) sfx(0) sfx(-2, 0)" + wait) == "-1");
}

TEST_CASE("stat follows the music, under its old codes too") {
    CHECK(values_of("stat(54), stat(55), stat(56), stat(57)") == "-1 -1 -1 false");
    // A second of sound is 121 ticks, and a pattern 64.
    const std::string played = tunes + "music(0) for i = 1, 30 do flip() end";
    CHECK(values_of("stat(46), stat(50), stat(54), stat(55), stat(56), stat(57)", played) ==
          "1 28 1 1 57 true");
    CHECK(values_of("stat(16), stat(20), stat(24), stat(25), stat(26), stat(27)", played) == "1 28 1 1 57 0");
}

TEST_CASE("music reserves channels, and fades before it stops") {
    CHECK(values_of("sfx(3)", tunes + "music(0, nil, 7)") == "3");
    CHECK(values_of("stat(57)", tunes + "music(0) music(-1)") == "false");
    CHECK(output_of(tunes + "music(0) music(-1, 50) flip() printh(stat(57)) flip() printh(stat(57))") ==
          "true false");
}

TEST_CASE("serial queues PCM, which plays at 5512.5 bytes a second") {
    CHECK(values_of("serial(0x808, 0, 1000), stat(108), stat(109), stat(111)") == "1000 1000 512 512");
    CHECK(values_of("stat(108)", "serial(0x808, 0, 1000) flip()") == "772");  // Five ticks have been mixed.
}

TEST_CASE("Mote carts play sounds and songs by name, and still by number") {
    CHECK(mote_output("printh(sfx('ding', 2, 1)) printh(stat(52)) sfx('ding', -2) printh(stat(48))") ==
          "2 1 -1");
    CHECK(mote_output("music('theme', 0, 1) printh(stat(47)) printh(sfx('5')) music(-1) printh(stat(57))") ==
          "65 2 false");
}

TEST_CASE("a sample's name plays it") {
    RunningCart run(mote_cart("sfx('click')" + named_assets));
    const auto samples = run.step().console.samples();
    CHECK(std::vector(samples.begin(), samples.begin() + 3) == std::vector<int16_t>{1000, -1000, 0});
    CHECK(
        RunningCart(mote_cart("sfx('click') sfx('click', -2)" + named_assets)).step().console.samples()[0] ==
        0);
}

TEST_CASE("an unknown name is an error that offers the nearest") {
    CHECK(mote_output("sfx('clik')") == "error: no sound is named 'clik'; did you mean 'click'?");
    CHECK(mote_output("music('them')") == "error: no music is named 'them'; did you mean 'theme'?");
    CHECK(values_of("sfx('ding'), stat(46)") == "0 0");  // To a PICO-8 cart, it is the number 0.
}
