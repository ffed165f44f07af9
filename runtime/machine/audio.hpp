// The sound hardware: four synthesiser channels that play sfx and music, with recorded sound beside them. It
// uses only integers, so every host gives the same samples. No argument needs checking first.
//
// Sound is made in ticks of 183 samples. In each tick, music.hpp says which sounds play, voice.hpp turns
// their notes into a tone, synth.hpp turns the tone into samples, and audio.cpp mixes the channels.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/machine.hpp"

namespace mote {

constexpr int sample_rate = 22050;

// Fills `out` with the next samples. The sound does not depend on how a run is cut into calls.
void render_audio(Machine& m, const Assets& assets, std::span<int16_t> out);

// Moves the sound on by `count` samples without making them. A cart cannot tell this from render_audio.
void skip_audio(Machine& m, const Assets& assets, int count);

// Silences and forgets everything, as when a cart starts.
void reset_audio(Machine& m);

// Sounds are numbered: first the sfx in memory, then the cart's named sounds.
constexpr int sfx_count = 64;
constexpr int named_sound(int index) {
    return sfx_count + index;
}

constexpr int any_channel = -1;

struct SfxOptions {
    int channel = any_channel;
    int offset = 0;  // The first note.
    int length = 0;  // In notes, counted through loops; 0 for no limit.
};

// Returns the channel that the sound plays on, or -1 if there is none.
int play_sound(Machine& m, const Assets& assets, int sound, SfxOptions options = {});
void stop_sound(Machine& m, int sound);

// A negative channel means all of them, and stop_channel then stops the samples too. Music goes on.
void stop_channel(Machine& m, int channel);
void release_loop(Machine& m, int channel);

struct MusicOptions {
    int fade_ms = 0;
    int reserved = 0;  // A bit for each channel that play_sound must not choose.
};

// play_music plays the patterns in memory, and play_song a named song.
void play_music(Machine& m, int pattern, MusicOptions options = {});
void play_song(Machine& m, const Assets& assets, int song, MusicOptions options = {}, int pattern = 0);
void stop_music(Machine& m, int fade_ms = 0);

// A sample that is playing starts again. If four are playing, the oldest stops to make room.
void play_sample(Machine& m, int sample);
void stop_sample(Machine& m, int sample);

// Queues bytes of memory as unsigned 8-bit sound at a quarter of the sample rate. Returns how many fitted.
int queue_pcm(Machine& m, int address, int length);

// How many bytes a cart should keep in that queue.
constexpr int pcm_target = 512;

// The sound that a channel is playing, as an sfx or for the music, and the index of its note. Both are -1 on
// an idle channel.
int channel_sound(const Machine& m, int channel);
int channel_note(const Machine& m, int channel);

}  // namespace mote
