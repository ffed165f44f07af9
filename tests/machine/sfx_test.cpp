#include <doctest/doctest.h>

#include "tests/machine/audio_bench.hpp"

using namespace mote;
using Ints = std::vector<int>;

namespace {

struct SfxBench : AudioBench {
    int ticks_until_idle() {
        int count = 0;
        for (; channel_sound(m, 0) >= 0 && count < 1000; ++count) ticks(1);
        return count;
    }
};

const std::vector<Note> full(32, note(24));

}  // namespace

TEST_CASE_FIXTURE(SfxBench, "an sfx lasts 32 notes, or the length that its header or the call gives") {
    write(0, full, {.speed = 0});
    play(0);
    CHECK(ticks_until_idle() == 32);
    write(0, full, {.speed = 3, .loop_start = 5});
    play(0);
    CHECK(ticks_until_idle() == 15);
    write(0, full, {.speed = 3, .loop_end = 2});
    play(0, {.length = 7});
    CHECK(ticks_until_idle() == 21);
}

TEST_CASE_FIXTURE(SfxBench, "an sfx frees its channel when nothing more can be heard") {
    write(0, {note(1), note(2)}, {.speed = 2});
    play(0);
    CHECK(ticks_until_idle() == 4);
    write(0, {note(1), note(2), note(3, Wave::saw, 0, Effect::slide)}, {.speed = 2});
    play(0);
    CHECK(ticks_until_idle() == 6);
    write(0, {note(1)}, {.speed = 2, .filters = filter::reverb});
    play(0);
    CHECK(ticks_until_idle() == 64);
}

TEST_CASE_FIXTURE(SfxBench, "a loop repeats until it is released") {
    write(0, {note(1), note(2), note(3), note(4)}, {.loop_start = 1, .loop_end = 3});
    play(0);
    CHECK(follow(&Tone::pitch, 6) == Ints{1, 2, 3, 2, 3, 2});
    release_loop(m, any_channel);
    CHECK(follow(&Tone::pitch, 2) == Ints{3, 4});
    CHECK(channel_sound(m, 0) == -1);
}

TEST_CASE_FIXTURE(SfxBench, "a loop may end past the last note, in silence") {
    write(0, full, {.loop_start = 31, .loop_end = 34});
    play(0, {.offset = 99});
    CHECK(follow(&Tone::amplitude, 5) == Ints{1792, 0, 0, 1792, 0});
    CHECK(channel_note(m, 0) == 31);
}

TEST_CASE_FIXTURE(SfxBench, "a sound plays on one channel at a time") {
    CHECK(play(5, {.channel = 2, .offset = 7}) == 2);
    CHECK(channel_note(m, 2) == 7);
    CHECK(play(5, {.channel = 1}) == 1);
    CHECK(play(6, {.channel = 4}) == -1);
    CHECK(sounds() == Ints{-1, 5, -1, -1});
    stop_sound(m, 5);
    CHECK(channel_note(m, 1) == -1);
}

TEST_CASE_FIXTURE(SfxBench, "a sound takes a free channel, then the music's, then that of the quickest sfx") {
    for (int sfx = 0; sfx < 10; ++sfx) write(sfx, full, {.speed = sfx == 2 || sfx == 3 ? 4 : 9});
    m.memory.set32(at::music, 0x40'40'01'00);
    play_music(m, 0, {.reserved = 0b0001});
    CHECK(play(2) == 2);
    CHECK(play(2) == 2);
    CHECK(play(3) == 3);
    CHECK(play(4) == 1);
    CHECK(play(5) == 3);
    CHECK(play(6) == 2);
    CHECK(play(7, {.channel = 0}) == 0);

    play_music(m, 0, {.reserved = 0b1111});
    CHECK(play(8) == -1);
    stop_music(m);
    CHECK(play(8) == 3);
}

TEST_CASE_FIXTURE(SfxBench, "a named sound plays as the same notes in memory do, and may be longer") {
    const Note bell = note(40, Wave::organ, 5, Effect::fade_out);
    assets.sounds.push_back({.notes = std::vector(50, bell.pack()), .speed = 2, .filters = filter::detune});
    write(0, std::vector(32, bell), {.speed = 2, .filters = filter::detune});
    play(0);
    const Samples from_memory = ticks(64);

    reset_audio(m);
    play(named_sound(0));
    CHECK(ticks(64) == from_memory);
    CHECK(channel_note(m, 0) == 32);
    CHECK(ticks_until_idle() == 36);
    CHECK(play(named_sound(1)) == -1);
}
