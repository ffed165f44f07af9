// Everything that the sound hardware remembers. audio.hpp has the calls that work on it.
#pragma once

#include <array>
#include <cstdint>

namespace mote {

constexpr int channel_count = 4;
constexpr int tick_samples = 183;  // Pitch, loudness and waveform hold for this long.

using TickSamples = std::array<int16_t, tick_samples>;

// The first eight are a note's waveforms. `table` is the cycle that a waveform instrument holds.
enum class Wave : uint8_t { triangle, tilted_saw, saw, square, pulse, organ, noise, phaser, table };

// The switches of an sfx that colour its sound, under their names in the console's editor.
struct Filters {
    bool noiz = false;
    bool buzz = false;
    uint8_t detune = 0;  // These three run from 0 to 2.
    uint8_t reverb = 0;
    uint8_t dampen = 0;

    bool operator==(const Filters&) const = default;
};

// What a channel plays for one tick.
struct Tone {
    Wave wave = Wave::triangle;
    uint8_t table = 0;  // The sfx that holds the cycle of Wave::table.
    Filters filters;
    int pitch = 0;      // In semitones. Only noise needs it.
    int step = 0;       // What the phase gains with each sample; a cycle is 65536.
    int amplitude = 0;  // 256 for each step of volume.

    bool operator==(const Tone&) const = default;
};

// Where an oscillator is in its wave.
struct Phases {
    int main = 0;
    int second = 0;
    int noise = 0;  // The level of a random walk, or the value that noiz holds.
    int previous_noise = 0;
    int noise_age = 0;  // In samples.

    bool operator==(const Phases&) const = default;
};

// Where a sound is in its notes.
struct Cursor {
    int ticks = 0;
    bool has_looped = false;
};

// One sound being played.
struct Voice {
    static constexpr int idle = -1;

    int sound = idle;
    int speed = 1;          // As last read from the sound.
    int notes_left = 0;     // 0 for no limit.
    bool released = false;  // Its loop has been let go, so it plays on to its end.
    Cursor cursor;
    int instrument = idle;  // The sfx that the last note played through.
    Cursor instrument_cursor;
    Filters ringing;  // Once a sound with reverb has ended, its filters, through which music rings on.

    bool playing() const { return sound != idle; }
};

// What a channel remembers as it turns tones into samples.
struct Synth {
    static constexpr int echo_ticks = 4;

    Tone tone;  // The last tick's, which fades out under the next.
    Phases phases;
    std::array<TickSamples, echo_ticks> output{};  // A ring of the last ticks, for reverb.
    int newest = 0;
    int silent_ticks = echo_ticks;  // How many of the latest ticks are known to be silent.
};

// A channel plays its sfx if it has one, and otherwise its part of the music. The music keeps time meanwhile.
struct Channel {
    Voice sfx;
    Voice music;
    Synth synth;
    bool mid_tick = false;  // At half clock: only the first half of the channel's tick has been mixed.

    const Voice& audible() const { return sfx.playing() ? sfx : music; }
};

struct Music {
    static constexpr int none = -1;
    static constexpr int full_level = 1 << 16;

    int song = none;     // An index into Assets::songs, or `none` for the patterns in memory.
    int pattern = none;  // `none` while no music plays.
    int patterns_played = 0;
    int ticks = 0;
    int length = 0;    // How many of the leader's ticks the pattern lasts.
    int leader = 0;    // The channel that sets the length.
    int reserved = 0;  // A bit for each channel that is kept for the music.
    int level = full_level;
    int fade_ticks = 0;  // How many ticks of a fade are left.
    bool fading_out = false;

    bool playing() const { return pattern != none; }
};

// One recorded sample being played.
struct SampleVoice {
    static constexpr int idle = -1;

    int sample = idle;  // An index into Assets::samples.
    int position = 0;
};

// The bytes of raw sound that a cart has sent with `serial`, and that have not been played yet.
struct PcmQueue {
    static constexpr int capacity = 4096;

    std::array<uint8_t, capacity> ring{};
    int first = 0;
    int size = 0;
    int repeats = 0;  // How often the first byte has been played.
    int level = 0;    // The last output.
};

struct Audio {
    std::array<Channel, channel_count> channels;
    Music music;
    std::array<SampleVoice, 4> samples;
    PcmQueue pcm;
    uint32_t noise_seed = 1;  // The channels share it. It has nothing to do with `rnd`.

    TickSamples mixed{};
    int delivered = tick_samples;  // How many samples of `mixed` the host has had.
};

}  // namespace mote
