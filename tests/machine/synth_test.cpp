#include <doctest/doctest.h>

#include <set>

#include "tests/machine/audio_bench.hpp"

using namespace mote;

namespace {

// How far the sound moves from each sample to the next, against its loudness.
double brightness(const Samples& samples) {
    double change = 0;
    double level = 0;
    for (size_t i = 1; i < samples.size(); ++i) {
        change += std::abs(samples[i] - samples[i - 1]);
        level += std::abs(samples[i]);
    }
    return change / level;
}

}  // namespace

TEST_CASE_FIXTURE(AudioBench, "each waveform reaches its own peak") {
    const auto peak_of = [&](Wave wave) {
        hold(note(33, wave));  // An odd step, so the phase visits every value.
        return peak(ticks(400));
    };
    CHECK(peak_of(Wave::triangle) == 16128);
    CHECK(peak_of(Wave::tilted_saw) == 16125);
    CHECK(peak_of(Wave::saw) == 10752);
    CHECK(peak_of(Wave::square) == square_peak);
    CHECK(peak_of(Wave::pulse) == square_peak);
    CHECK(peak_of(Wave::organ) == 10752);
}

TEST_CASE_FIXTURE(AudioBench, "waveforms, buzzing or detuned, give exact samples") {
    // Sample 120 of pitch 24: the phase is 27704, and the second wave has been round once.
    const auto sample = [&](Wave wave, int filters) {
        hold(note(24, wave), filters);
        return ticks(1)[120];
    };
    CHECK(sample(Wave::triangle, 0) == 11143);
    CHECK(sample(Wave::tilted_saw, 0) == -544);
    CHECK(sample(Wave::saw, 0) == -1661);
    CHECK(sample(Wave::organ, 0) == -4105);
    CHECK(sample(Wave::phaser, 0) == 10867);
    CHECK(sample(Wave::triangle, filter::buzz) == 8219);
    CHECK(sample(Wave::tilted_saw, filter::buzz) == -1583);
    CHECK(sample(Wave::saw, filter::buzz) == -2142);
    CHECK(sample(Wave::organ, filter::buzz) == -4080);
    CHECK(sample(Wave::triangle, filter::detune) == 4478);
    CHECK(sample(Wave::triangle, 2 * filter::detune) == 6145);
    CHECK(sample(Wave::saw, filter::detune) == -2142);
    CHECK(sample(Wave::saw, 2 * filter::detune) == 1579);
    CHECK(sample(Wave::phaser, 2 * filter::detune) == 5887);
}

TEST_CASE_FIXTURE(AudioBench, "a note fades in over 64 samples, and out when it ends") {
    write(0, {note(0)});
    play(0);
    const Samples samples = ticks(3);
    CHECK(samples[0] == 0);
    CHECK(samples[16] == -square_peak / 4);
    CHECK(samples[64] == -square_peak);
    CHECK(samples[tick_samples] == square_peak);
    CHECK(samples[tick_samples + 48] == square_peak / 4);
    CHECK(peak({samples.begin() + tick_samples + 64, samples.end()}) == 0);
}

TEST_CASE_FIXTURE(AudioBench, "the phase carries over from note to note, but a rest clears it") {
    const Note saw = note(24, Wave::saw);
    write(0, {saw, saw, note(24, Wave::saw, 0), saw});
    play(0);
    const Samples samples = ticks(4);
    CHECK(samples[tick_samples + 70] != samples[70]);
    CHECK(samples[3 * tick_samples + 70] == samples[70]);
}

TEST_CASE_FIXTURE(AudioBench, "under reverb the phases run on through a rest, however long") {
    const auto phases_after = [&](int volume) {
        reset_audio(m);
        std::vector notes(32, note(24, Wave::phaser, volume));
        notes[0].volume = 7;
        write(0, notes, {.speed = 4, .filters = filter::reverb});
        play(0);
        ticks(100);  // The echo is gone long before this.
        return m.audio.channels[0].synth.phases;
    };
    CHECK(phases_after(0).main == 100 * tick_samples * 777 % 65536);
    CHECK(phases_after(0) == phases_after(7));
}

TEST_CASE_FIXTURE(AudioBench, "reverb repeats the output at half the size, two or four ticks later") {
    for (const int level : {1, 2}) {
        reset_audio(m);
        write(0, {note(0)}, {.filters = level * filter::reverb});
        play(0);
        const Samples samples = ticks(10);
        CHECK(samples[100 + level * 366] == -square_peak / 2);
        CHECK(samples[100 + level * 732] == -square_peak / 4);
    }
}

TEST_CASE_FIXTURE(AudioBench, "dampen takes part of each sample from the one before") {
    // The square wave of pitch 0 flips at sample 169.
    hold(note(0), filter::dampen);
    Samples samples = ticks(1);
    CHECK(samples[169] == (square_peak + samples[168]) / 2);
    hold(note(0), 2 * filter::dampen);
    samples = ticks(1);
    CHECK(samples[169] == (square_peak + 3 * samples[168]) / 4);
}

TEST_CASE_FIXTURE(AudioBench, "noise brightens with pitch, darkens with buzz, and leaves rnd alone") {
    const auto brightness_of = [&](int pitch, int filters) {
        hold(note(pitch, Wave::noise), filters);
        return brightness(ticks(100));
    };
    const uint32_t generator = m.memory.get32(at::random);
    CHECK(brightness_of(50, 0) > 2 * brightness_of(10, 0));
    CHECK(brightness_of(0, 0) > brightness_of(0, filter::buzz));
    CHECK(m.memory.get32(at::random) == generator);
}

TEST_CASE_FIXTURE(AudioBench, "noiz holds each level, or with full dampen glides between them") {
    const auto levels = [&](int filters) {
        hold(note(44, Wave::noise), filters);
        const Samples samples = ticks(1);
        return std::set(samples.begin() + 79, samples.begin() + 179).size();
    };
    CHECK(levels(filter::noiz) == 100 / 20);
    CHECK(levels(filter::noiz + 2 * filter::dampen) > 90);
}

TEST_CASE_FIXTURE(AudioBench, "the clock register halves a channel's speed, or only its pitch") {
    hold(note(30, Wave::saw));
    const Samples plain = ticks(2);
    m.memory[at::audio_clock] = 0x01;
    hold(note(30, Wave::saw));
    Samples doubled;
    for (const int16_t sample : plain) doubled.insert(doubled.end(), 2, sample);
    CHECK(ticks(4) == doubled);

    m.memory[at::audio_clock] = 0x10;
    hold(note(42, Wave::saw));
    CHECK(ticks(2) == plain);
}

TEST_CASE_FIXTURE(AudioBench, "the reverb and dampen registers act as the filters do, on their own channel") {
    const auto sound = [&](int address, int bits, int filters) {
        m.memory[address] = bits;
        hold(note(30), filters);
        Samples samples = ticks(8);
        m.memory[address] = 0;
        return samples;
    };
    CHECK(sound(at::audio_reverb, 0x10, 0) == sound(at::audio_reverb, 0, filter::reverb));
    CHECK(sound(at::audio_reverb, 0x01, 0) == sound(at::audio_reverb, 0, 2 * filter::reverb));
    CHECK(sound(at::audio_dampen, 0x10, 0) == sound(at::audio_dampen, 0, filter::dampen));
    CHECK(sound(at::audio_dampen, 0x01, 0) == sound(at::audio_dampen, 0, 2 * filter::dampen));
    CHECK(sound(at::audio_dampen, 0xee, 0) == sound(at::audio_dampen, 0, 0));
    CHECK(brightness(sound(at::audio_dampen, 0x11, 0)) != brightness(sound(at::audio_dampen, 0x01, 0)));
}

TEST_CASE_FIXTURE(AudioBench, "the distortion register cuts bits from each sample") {
    m.memory[at::audio_distortion] = 0x11;
    hold(note(0));
    CHECK(ticks(1)[100] == -4096);
    m.memory[at::audio_distortion] = 0x10;
    hold(note(0));
    CHECK(ticks(1)[170] == 4096 + square_peak % 8);
}
