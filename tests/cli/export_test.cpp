#include <doctest/doctest.h>

#include "runtime/machine/audio_state.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

constexpr size_t wav_header = 44;
constexpr size_t tick_bytes = 2 * tick_samples;

struct Exports {
    Workspace here;

    Exports() {
        // Sfx 0 is one square note at speed 3, and sfx 1 is the same in a loop at speed 2.
        const std::string notes = "18370" + std::string(31 * 5, '0') + "\n";
        here.write("a.p8", "pico-8 cartridge\nversion 43\n__lua__\nprinth('ran')\n__sfx__\n00030000" + notes +
                               "00020001" + notes + "__music__\n00 00424344\n01 01424344\n02 00424344\n");
        here.write("b.cart",
                   "mote cart 1\n== sound ding wave=square volume=7 speed=3 ==\nc4\n"
                   "== music theme ==\nding\n[ ding ]\n== sample click ==\nQUJDRA==\n");
    }

    std::string samples(const std::string& arguments) const {
        const Workspace::Result result = here.mote("export " + arguments);
        REQUIRE(result.errors == "");
        CHECK(result.output == "");
        return here.read("out.wav").value().substr(wav_header);
    }

    std::string refusal(const std::string& arguments) const {
        const Workspace::Result result = here.mote("export " + arguments);
        CHECK(result.exit == 2);
        return result.errors;
    }
};

bool ends_in_silence(const std::string& samples) {
    return samples.ends_with(std::string(tick_bytes, '\0'));
}

}  // namespace

TEST_CASE_FIXTURE(Exports, "an exported sfx is 32 notes long, and follows its loop") {
    const std::string once = samples("a.p8 out.wav --sfx 0");
    CHECK(once.size() == 32 * 3 * tick_bytes);
    CHECK(once.substr(2 * 100, 2) == "\x82\xe0");  // The square wave's low level, -8062.
    CHECK(ends_in_silence(once));

    const std::string looped = samples("a.p8 out.wav --sfx 1");
    CHECK(looped.size() == 32 * 2 * tick_bytes);
    CHECK_FALSE(ends_in_silence(looped));
}

TEST_CASE_FIXTURE(Exports, "exported music plays once through") {
    CHECK(samples("a.p8 out.wav --music 0").size() == 32 * (3 + 2 + 3) * tick_bytes);
    CHECK(samples("a.p8 out.wav --music 2").size() == 32 * 3 * tick_bytes);
    CHECK(samples("b.cart out.wav --music theme").size() == 2 * 3 * tick_bytes);
}

TEST_CASE_FIXTURE(Exports, "sounds and samples export by name") {
    CHECK(samples("b.cart out.wav --sfx ding") == samples("a.p8 out.wav --sfx 0"));
    CHECK(samples("b.cart out.wav --sfx click") == "ABCD");
}

TEST_CASE_FIXTURE(Exports, "an export that cannot be done says why and leaves the old file") {
    here.write("out.wav", "old");
    CHECK(refusal("a.p8 out.wav") == "mote: a .wav needs one of --sfx and --music\n");
    CHECK(refusal("a.p8 out.wav --sfx 0 --music 0") == "mote: a .wav needs one of --sfx and --music\n");
    CHECK(refusal("a.p8 out.mp3 --sfx 0") ==
          "mote: out.mp3 must end in .html, .zip, .exe, .bin, .wav or .png\n");
    CHECK(refusal("a.p8 out.wav --sfx 64") ==
          "mote: --sfx takes a name or a number from 0 to 63, not '64'\n");
    CHECK(refusal("a.p8 out.wav --music 9") == "mote: music 9 is empty\n");
    CHECK(refusal("b.cart out.wav --sfx Ding") == "mote: no sound is named 'Ding'; did you mean 'ding'?\n");
    CHECK(here.read("out.wav") == "old");
}
