#include "runtime/machine/voice.hpp"

#include <doctest/doctest.h>

#include "tests/machine/audio_bench.hpp"

using namespace mote;
using Ints = std::vector<int>;

TEST_CASE("pitches give the console's phase steps") {
    CHECK(phase_step(0) == 194);
    CHECK(phase_step(24 << 16) == 777);
    CHECK(phase_step(33 << 16) == 1307);
    CHECK(phase_step(35 << 16) == 1462);  // The flat B.
    CHECK(phase_step(63 << 16) == 7392);
    CHECK(phase_step((36 << 16) + 0x8000) == 1600);
    CHECK(phase_step(-12 * 65536) == 97);
    CHECK(phase_step(102 << 16) == 32768);
}

TEST_CASE_FIXTURE(AudioBench, "a slide comes from the note before, or at the start from pitch 24") {
    write(0, {note(28, Wave::saw, 2, Effect::slide), note(12, Wave::saw, 6, Effect::slide)}, {.speed = 4});
    play(0);
    CHECK(follow(&Tone::pitch, 8) == Ints{24, 25, 26, 27, 28, 24, 20, 16});
    play(0);
    CHECK(follow(&Tone::amplitude, 8) == Ints{512, 512, 512, 512, 512, 768, 1024, 1280});
}

TEST_CASE_FIXTURE(AudioBench, "after a loop, a slide comes from the loop's last note") {
    write(0, {note(20, Wave::saw, 7, Effect::slide), note(40)}, {.speed = 2, .loop_end = 2});
    play(0);
    CHECK(follow(&Tone::pitch, 6) == Ints{24, 22, 40, 40, 40, 30});
}

TEST_CASE_FIXTURE(AudioBench, "vibrato and drop bend the phase step") {
    write(0, {note(24, Wave::saw, 7, Effect::vibrato)}, {.speed = 16});
    play(0);
    CHECK(follow(&Tone::step, 14) ==
          Ints{777, 777, 783, 783, 789, 789, 783, 783, 777, 777, 770, 770, 764, 764});
    write(0, {note(24, Wave::saw, 7, Effect::drop)}, {.speed = 4});
    play(0);
    CHECK(follow(&Tone::step, 4) == Ints{777, 582, 388, 194});
}

TEST_CASE_FIXTURE(AudioBench, "fades scale the amplitude across their note") {
    write(0, {note(24, Wave::saw, 3, Effect::fade_in), note(24, Wave::saw, 3, Effect::fade_out)},
          {.speed = 3});
    play(0);
    CHECK(follow(&Tone::amplitude, 6) == Ints{0, 256, 512, 768, 512, 256});
}

TEST_CASE_FIXTURE(AudioBench, "an arpeggio walks its group of four, twice as fast in a quick sfx") {
    const auto pitches = [&](Effect effect, int speed) {
        write(0, {note(1, Wave::saw, 7, effect), note(2), note(3), note(4)}, {.speed = speed});
        play(0);
        return follow(&Tone::pitch, 8);
    };
    CHECK(pitches(Effect::fast_arpeggio, 8) == Ints{1, 1, 2, 2, 3, 3, 4, 4});
    CHECK(pitches(Effect::fast_arpeggio, 9) == Ints{1, 1, 1, 1, 2, 2, 2, 2});
    CHECK(pitches(Effect::slow_arpeggio, 8) == Ints{1, 1, 1, 1, 2, 2, 2, 2});
    CHECK(pitches(Effect::slow_arpeggio, 9) == Ints(8, 1));
}

TEST_CASE_FIXTURE(AudioBench, "a poke to a playing sfx is heard on the next tick") {
    hold(note(10));
    ticks(1);
    m.memory.set16(sfx_layout::address(63), note(50).pack());
    CHECK(follow(&Tone::pitch, 1) == Ints{50});
}

TEST_CASE_FIXTURE(AudioBench, "an instrument gives its waveform, and adds its pitch, volume and filters") {
    write(1, {note(31, Wave::organ, 4)}, {.loop_end = 1, .filters = filter::buzz + filter::dampen});
    hold(through(1, 10, 6), 2 * filter::dampen + filter::detune);
    ticks(1);
    const Tone tone = m.audio.channels[0].synth.tone;
    CHECK(tone.wave == Wave::organ);
    CHECK(tone.pitch == 17);
    CHECK(tone.amplitude == 1536 * 1024 / 1792);
    CHECK(tone.filters == Filters{.buzz = true, .detune = 1, .dampen = 2});
}

TEST_CASE_FIXTURE(AudioBench, "an instrument restarts for a new pitch, and effects overrule that") {
    write(1, {note(24), note(25), note(26), note(27)});
    const auto restarts = [&](Note first, Note second) {
        write(8, {first, second});
        play(8);
        ticks(2);
        return m.audio.channels[0].synth.tone.pitch ==
               (second.effect == Effect::slide ? first : second).pitch;
    };
    CHECK_FALSE(restarts(through(1, 10), through(1, 10)));
    CHECK(restarts(through(1, 10), through(1, 20)));
    CHECK(restarts(through(1, 10, 0), through(1, 10)));
    CHECK(restarts(note(10), through(1, 10)));
    CHECK_FALSE(restarts(through(1, 10), through(1, 20, 7, Effect::slide)));
    CHECK(restarts(through(1, 10), through(1, 10, 7, Effect::drop)));
    CHECK_FALSE(restarts(through(1, 10), through(1, 20, 7, Effect::drop)));
    CHECK(restarts(through(1, 10), through(1, 10, 7, Effect::fade_in)));
}

TEST_CASE_FIXTURE(AudioBench, "an instrument that has run out is silent until the next note") {
    write(1, {note(24), note(24), note(24)}, {.loop_start = 2});
    write(8, {through(1, 10), through(1, 10)}, {.speed = 3});
    play(8);
    CHECK(follow(&Tone::amplitude, 6) == Ints{1792, 1792, 0, 1792, 1792, 0});
}

TEST_CASE_FIXTURE(AudioBench, "an instrument drops at its own speed, and two vibratos add up") {
    write(1, {note(24, Wave::saw, 7, Effect::drop)}, {.speed = 3});
    write(8, {through(1, 24, 7, Effect::drop)}, {.speed = 16});
    play(8);
    CHECK(follow(&Tone::step, 3) == Ints{777, 777 * 170 / 256, 777 * 85 / 256});

    write(1, {note(24, Wave::saw, 7, Effect::vibrato)}, {.speed = 16});
    write(8, {through(1, 24, 7, Effect::vibrato)}, {.speed = 16});
    play(8);
    CHECK(follow(&Tone::step, 5) == Ints{777, 777, 789, 789, 801});
}

TEST_CASE_FIXTURE(AudioBench, "a waveform instrument plays its 64 samples, an octave down with bass") {
    write(2, {}, {.speed = 0, .loop_start = 0x80});
    m.memory.fill(sfx_layout::address(2), 100, 32);
    m.memory.fill(sfx_layout::address(2) + 32, -50, 32);
    hold(through(2, 24));
    const Samples samples = ticks(1);
    CHECK(samples[90] == 100 * 128 * 3 / 2 * 2688 / 3072);
    CHECK(samples[140] == -50 * 128 * 3 / 2 * 2688 / 3072);
    CHECK(samples[168] == 3609);  // Between the last entry and the first.

    m.memory[sfx_layout::address(2) + sfx_layout::speed] = 1;
    CHECK(follow(&Tone::pitch, 1) == Ints{12});
}
