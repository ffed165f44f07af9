#include "runtime/machine/music.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "runtime/machine/audio.hpp"
#include "runtime/machine/sound_data.hpp"

namespace mote {
namespace {

void end_music(Audio& audio) {
    audio.music = {};
    for (Channel& channel : audio.channels) channel.music = {};
}

int ticks_in(int milliseconds) {
    return static_cast<int>(int64_t{std::max(0, milliseconds)} * sample_rate / (1000 * tick_samples));
}

// A sound's claim to set the length of its pattern. The greatest wins, and the leftmost on a tie: a sound
// that does not loop, or else the longest that does. A waveform instrument sets it only if there is no other
// sound.
std::tuple<bool, bool, int> claim_to_lead(const SoundData& sound) {
    return {!sound.is_marked_as_waveform, !sound.loops(), sound.loops() ? sound.length * sound.speed : 0};
}

void start_pattern(Machine& m, const Assets& assets, int index) {
    Music& music = m.audio.music;
    const PatternData pattern = read_pattern(m.memory, assets, music.song, index);
    music.pattern = index;
    music.ticks = 0;
    music.length = 0;
    std::optional<SoundData> leader;
    for (int channel = 0; channel < channel_count; ++channel) {
        const SoundData sound(m.memory, assets, pattern.sounds[channel]);
        m.audio.channels[channel].music = {.sound = pattern.sounds[channel], .speed = sound.speed};
        if (sound.length == 0 || (leader && claim_to_lead(sound) <= claim_to_lead(*leader))) continue;
        leader = sound;
        music.length = sound.length * sound.speed;
        music.leader = channel;
    }
    if (!leader) end_music(m.audio);
}

int next_pattern(const Machine& m, const Assets& assets) {
    const auto pattern = [&](int index) { return read_pattern(m.memory, assets, m.audio.music.song, index); };
    int index = m.audio.music.pattern;
    const PatternData current = pattern(index);
    if (current.stop) return Music::none;
    if (!current.loop_back) return index + 1;
    while (index > 0 && !pattern(index).loop_start) --index;
    return index;
}

void start_music(Machine& m, const Assets& assets, int song, int pattern, MusicOptions options) {
    const int fade_ticks = ticks_in(options.fade_ms);
    m.audio.music = {.song = song,
                     .reserved = options.reserved,
                     .level = fade_ticks > 0 ? 0 : Music::full_level,
                     .fade_ticks = fade_ticks};
    start_pattern(m, assets, pattern);
}

}  // namespace

void play_music(Machine& m, int pattern, MusicOptions options) {
    if (pattern >= 0 && pattern < pattern_count) start_music(m, Assets{}, Music::none, pattern, options);
}

void play_song(Machine& m, const Assets& assets, int song, MusicOptions options, int pattern) {
    if (song >= 0) start_music(m, assets, song, pattern, options);
}

void stop_music(Machine& m, int fade_ms) {
    Music& music = m.audio.music;
    music.fade_ticks = ticks_in(fade_ms);
    music.fading_out = true;
    if (music.fade_ticks == 0 || !music.playing()) end_music(m.audio);
}

void advance_music(Machine& m, const Assets& assets) {
    Music& music = m.audio.music;
    if (!music.playing()) return;
    if (music.fade_ticks > 0) {
        music.level += ((music.fading_out ? 0 : Music::full_level) - music.level) / music.fade_ticks;
        if (--music.fade_ticks == 0 && music.fading_out) return end_music(m.audio);
    }
    if (m.audio.channels[music.leader].mid_tick || ++music.ticks < music.length) return;
    music.patterns_played = (music.patterns_played + 1) & 0x7fff;  // A cart's numbers go no higher.
    start_pattern(m, assets, next_pattern(m, assets));
}

}  // namespace mote
