#include <doctest/doctest.h>

#include <random>

#include "tests/machine/audio_bench.hpp"

using namespace mote;

TEST_CASE_FIXTURE(AudioBench, "channels add up, and what passes 24576 is squeezed at every sum") {
    for (int sfx = 0; sfx < 4; ++sfx) write(sfx, {note(0)}, {.loop_end = 1});
    for (int sfx = 0; sfx < 3; ++sfx) play(sfx);
    CHECK(peak(ticks(1)) == 3 * square_peak);
    reset_audio(m);
    for (int sfx = 0; sfx < 4; ++sfx) play(sfx);
    CHECK(peak(ticks(1)) == 24576 + (4 * square_peak - 24576) / 5 / 5);
}

TEST_CASE_FIXTURE(AudioBench, "the sound is the same however it is cut up, and from a copy of the machine") {
    hold(note(30, Wave::noise), filter::reverb + filter::dampen);
    ticks(3);
    Machine copy = m;
    const Samples whole = ticks(20);
    Samples pieces(whole.size());
    for (size_t done = 0, size = 0; done < pieces.size(); done += size) {
        size = std::min(size + 37, pieces.size() - done);
        render_audio(copy, assets, std::span(pieces).subspan(done, size));
    }
    CHECK(pieces == whole);
}

TEST_CASE_FIXTURE(AudioBench, "paused sound is silent and keeps its place") {
    write(0, {note(1), note(2)});
    play(0);
    m.memory[at::audio_pause] = 1;
    CHECK(peak(ticks(5)) == 0);
    m.memory[at::audio_pause] = 2;
    CHECK(follow(&Tone::pitch, 1) == std::vector{1});
}

TEST_CASE_FIXTURE(AudioBench, "each byte of PCM lasts four samples, through a low-pass that can be off") {
    m.memory.set16(at::user, 0x40'c0);
    CHECK(queue_pcm(m, at::user, 2) == 2);
    CHECK(m.audio.pcm.size == 2);
    Samples samples = ticks(1);
    CHECK(samples[0] == 4096);
    CHECK(samples[1] == 7168);
    CHECK(m.audio.pcm.size == 0);

    m.memory[at::features] = static_cast<uint8_t>(Feature::raw_pcm);
    queue_pcm(m, at::user, 2);
    samples = ticks(1);
    samples.resize(9);
    CHECK(samples == Samples{16384, 16384, 16384, 16384, -16384, -16384, -16384, -16384, 0});
}

TEST_CASE_FIXTURE(AudioBench, "the PCM queue drops what does not fit") {
    CHECK(queue_pcm(m, 0, -5) == 0);
    CHECK(queue_pcm(m, -1, 32767) == PcmQueue::capacity);
    ticks(4);
    CHECK(queue_pcm(m, 0, 1000) == tick_samples);
}

TEST_CASE_FIXTURE(AudioBench, "samples play once beside the channels, and the oldest gives way") {
    for (const int16_t level : {1, 2, 4, 8, 16}) assets.samples.push_back({.pcm = Samples(1000, level)});
    for (int sample = 0; sample < 4; ++sample) {
        play_sample(m, sample);
        CHECK(ticks(1).back() == (2 << sample) - 1);
    }
    play_sample(m, 4);
    CHECK(ticks(1).back() == 2 + 4 + 8 + 16);
    CHECK(sounds() == std::vector(4, -1));

    stop_channel(m, any_channel);
    play_sample(m, 0);
    play_sample(m, 0);
    const Samples samples = ticks(7);
    CHECK(samples[999] == 1);
    CHECK(samples[1000] == 0);
}

// The sanitisers do most of the checking here.
TEST_CASE_FIXTURE(AudioBench, "any bytes in memory and any arguments leave the channels in range") {
    std::mt19937 random(1);
    const auto any = [&] {
        return random() % 2 ? static_cast<int16_t>(random()) : static_cast<int>(random() % 6) - 2;
    };
    for (int round = 0; round < 300; ++round) {
        for (int address = at::music; address < at::user; ++address) m.memory[address] = random();
        m.memory.set32(at::audio_clock, random());
        play(static_cast<int>(random() % sfx_count), {any(), any(), any()});
        play(any());
        play_music(m, any(), {any(), any()});
        play_song(m, assets, any() - 1);
        play_sample(m, any());
        release_loop(m, any());
        queue_pcm(m, any(), any());
        ticks(20);
        for (int channel = 0; channel < channel_count; ++channel) {
            REQUIRE(channel_sound(m, channel) < sfx_count);
            REQUIRE(channel_note(m, channel) < 32);
        }
    }
}
