#include "runtime/machine/text_sound.hpp"

#include <doctest/doctest.h>

#include "tests/machine/audio_bench.hpp"

using namespace mote;
using namespace std::string_view_literals;
using Ints = std::vector<int>;

TEST_CASE_FIXTURE(AudioBench, "printed notes have accidentals, and an octave that holds") {
    play_text_sound(m, "s1c2eg-a#c0c-G9");
    CHECK(follow(&Tone::pitch, 7) == Ints{24, 28, 30, 34, 0, 0, 63});
    CHECK(channel_sound(m, 0) == -1);
}

TEST_CASE_FIXTURE(AudioBench, "printed settings fill the header and shape the notes after them") {
    play_text_sound(m, "7sal13z4c.i0v3x5d>e<<ibf");
    const SoundData sound(m.memory, 7);
    CHECK(sound.speed == 10);
    CHECK(sound.loop_start == 1);
    CHECK(sound.loop_end == 3);
    CHECK(sound.filters.buzz);
    CHECK(sound.note(0).pack() == note(36, Wave::organ, 5).pack());
    CHECK(sound.note(1).volume == 0);
    CHECK(sound.note(2).pack() == note(38, Wave::triangle, 3, Effect::fade_out).pack());
    CHECK(sound.note(3).volume == 4);
    CHECK(sound.note(4).pack() == through(3, 41, 2, Effect::fade_out).pack());
}

TEST_CASE_FIXTURE(AudioBench, "a printed number alone plays that sfx as it is") {
    write(12, {note(5)});
    CHECK(play_text_sound(m, "12 hello").length == 3);
    CHECK(channel_sound(m, 0) == 12);
    CHECK(follow(&Tone::pitch, 1) == Ints{5});
}

TEST_CASE_FIXTURE(AudioBench, "printed sounds without a number use whichever of the last four sfx is free") {
    play(60);
    CHECK(play_text_sound(m, "").length == 0);
    CHECK(play_text_sound(m, "ceg\0x"sv).length == 3);
    CHECK(sounds() == Ints{60, 61, 62, -1});
    CHECK(SoundData(m.memory, 61).note(0).pitch == 46);
    CHECK(SoundData(m.memory, 61).speed == 16);
}

TEST_CASE_FIXTURE(AudioBench, "a printed sound ends at any control code, and leaves it to be obeyed") {
    CHECK(play_text_sound(m, "3c\fdeg").length == 2);
    CHECK(SoundData(m.memory, 3).silent_from(1));
}

TEST_CASE_FIXTURE(AudioBench, "a printed sound keeps only its first 32 notes") {
    play_text_sound(m, "3s9" + std::string(100, 'c'));
    CHECK(SoundData(m.memory, 3).speed == 9);
    CHECK(SoundData(m.memory, 4).silent_from(0));
}

TEST_CASE_FIXTURE(AudioBench, "a printed sound tells when the text ends where a parameter is due") {
    for (const char* text : {"x", "s", "3z", "l1", "s4z", "zzz", "c#1v", "qi"}) {
        CAPTURE(text);
        CHECK(play_text_sound(m, text).cut_short);
    }
    // Speed and filters belong to the header, so after a note they are no commands.
    for (const char* text : {"", "x1", "xx", "cs", "i5z", "zz", "x hello", "x\n"}) {
        CAPTURE(text);
        CHECK_FALSE(play_text_sound(m, text).cut_short);
    }
}
