#include <doctest/doctest.h>

#include "tests/machine/audio_bench.hpp"

using namespace mote;
using Ints = std::vector<int>;

namespace {

constexpr int off = 0x40;
constexpr int flag = 0x80;  // Loop start, loop back or stop, by its place.

struct MusicBench : AudioBench {
    MusicBench() {
        m.memory.fill(at::music, off, 4 * pattern_count);
        write(0, {note(24)}, {.loop_start = 1});  // One tick long.
    }

    void pattern(int index, std::array<uint8_t, 4> bytes) {
        std::copy(bytes.begin(), bytes.end(), &m.memory[at::music + 4 * index]);
    }

    Ints patterns_from(int first, int count) {
        play_music(m, first);
        Ints order;
        for (int i = 0; i < count; ++i, ticks(1)) order.push_back(m.audio.music.pattern);
        return order;
    }

    int first_pattern_ticks() {
        play_music(m, 0);
        int count = 0;
        for (; m.audio.music.pattern == 0; ++count) ticks(1);
        return count;
    }
};

}  // namespace

TEST_CASE_FIXTURE(MusicBench, "music runs until an empty pattern, a stop or the last pattern") {
    for (const int index : {0, 1, 5, 7, 63}) pattern(index, {0, off, off, off});
    pattern(6, {0, off | flag, off | flag, off});
    CHECK(patterns_from(0, 3) == Ints{0, 1, -1});
    CHECK(patterns_from(5, 3) == Ints{5, 6, -1});
    CHECK(patterns_from(63, 2) == Ints{63, -1});
    CHECK(patterns_from(2, 1) == Ints{-1});
}

TEST_CASE_FIXTURE(MusicBench, "music loops back to the nearest loop start, or to pattern 0") {
    pattern(0, {0, off, off, off});
    pattern(1, {0, off | flag, off, off});
    pattern(2, {flag, off, off, off});
    pattern(3, {flag, off, off, off});
    pattern(4, {0, off | flag, off, off});
    CHECK(patterns_from(1, 4) == Ints{1, 0, 1, 0});
    CHECK(patterns_from(2, 5) == Ints{2, 3, 4, 3, 4});
    CHECK(m.audio.music.patterns_played == 5);
}

TEST_CASE_FIXTURE(MusicBench, "the leftmost sfx that does not loop times a pattern, or else the slowest") {
    write(1, {}, {.speed = 2, .loop_end = 4});
    write(2, {}, {.speed = 3, .loop_start = 10});
    write(3, {}, {.speed = 5});
    write(4, {}, {.speed = 4, .loop_end = 1});
    pattern(0, {1, off, 2, 3});
    CHECK(first_pattern_ticks() == 30);
    pattern(0, {1, 4, 1, off});
    CHECK(first_pattern_ticks() == 128);
    m.memory[at::audio_clock] = 0x0f;
    CHECK(first_pattern_ticks() == 256);
}

TEST_CASE_FIXTURE(MusicBench, "a waveform instrument times a pattern only when it is alone") {
    write(1, {}, {.loop_start = flag});
    write(2, {}, {.loop_start = 7});
    write(3, {}, {.speed = 2, .loop_end = 1});
    pattern(0, {1, 2, off, off});
    CHECK(first_pattern_ticks() == 7);
    pattern(0, {1, off, off, 3});
    CHECK(first_pattern_ticks() == 64);
    pattern(0, {off, 1, off, off});
    CHECK(first_pattern_ticks() == 128);
}

TEST_CASE_FIXTURE(MusicBench, "reverb rings on after its sfx has ended, until the pattern does") {
    write(1, {}, {.speed = 10, .loop_start = 7});
    write(2, std::vector(4, note(24)), {.speed = 16, .loop_start = 4, .filters = filter::reverb});
    pattern(0, {1, 2, off, off});
    pattern(1, {1, off, off, off});
    play_music(m, 0);
    const Samples samples = ticks(72);
    constexpr int faded_out = 64 * tick_samples + 64;
    constexpr int pattern_end = 70 * tick_samples;
    CHECK(peak({samples.begin() + pattern_end - 100, samples.begin() + pattern_end}) > 500);
    for (int i = faded_out; i < pattern_end; ++i) REQUIRE(samples[i] == samples[i - 366] / 2);
    CHECK(peak({samples.begin() + pattern_end + 64, samples.end()}) == 0);
}

TEST_CASE_FIXTURE(MusicBench, "music keeps time under an sfx, and outlives the stopping of all sfx") {
    write(1, {note(10), note(11), note(12), note(13), note(14)});
    write(2, {note(50), note(51), note(52)});
    pattern(0, {1, off, off, off});
    play_music(m, 0);
    CHECK(follow(&Tone::pitch, 1) == Ints{10});
    play(2, {.channel = 0});
    CHECK(follow(&Tone::pitch, 2) == Ints{50, 51});
    stop_channel(m, any_channel);
    CHECK(channel_sound(m, 0) == 1);
    CHECK(follow(&Tone::pitch, 2) == Ints{13, 14});
    CHECK(m.audio.music.ticks == 5);
}

TEST_CASE_FIXTURE(MusicBench, "playing an sfx that the music is playing takes it from the music") {
    pattern(0, {1, 2, off, off});
    play_music(m, 0);
    play(2, {.channel = 3});
    CHECK(sounds() == Ints{1, -1, -1, 2});
}

TEST_CASE_FIXTURE(MusicBench, "music fades in and out in a straight line") {
    constexpr int four_ticks = 34;  // Milliseconds.
    write(1, std::vector(32, note(24, Wave::saw, 4)));
    pattern(0, {1, off, off, off});
    play_music(m, 0, {.fade_ms = four_ticks});
    CHECK(follow(&Tone::amplitude, 6) == Ints{0, 256, 512, 768, 1024, 1024});
    stop_music(m, four_ticks);
    CHECK(follow(&Tone::amplitude, 3) == Ints{1024, 768, 512});
    CHECK(m.audio.music.playing());
    CHECK(follow(&Tone::amplitude, 2) == Ints{256, 0});
    CHECK_FALSE(m.audio.music.playing());
}

TEST_CASE_FIXTURE(MusicBench, "a named song plays its patterns of named sounds") {
    assets.sounds = {{.notes = {note(1).pack(), note(2).pack()}, .speed = 1},
                     {.notes = {note(9).pack()}, .speed = 1}};
    assets.songs = {{.patterns = {{.sounds = {0, -1, 1, -1}},
                                  {.sounds = {1, -1, -1, -1}, .loop_start = true, .loop_back = true}}}};
    play_song(m, assets, 0);
    CHECK(sounds() == Ints{named_sound(0), -1, named_sound(1), -1});
    CHECK(follow(&Tone::pitch, 5) == Ints{1, 2, 9, 9, 9});

    assets.songs[0].patterns[1].loop_back = false;
    ticks(1);
    CHECK_FALSE(m.audio.music.playing());
}
