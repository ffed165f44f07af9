// The checks of a state's sound hardware.
#include "runtime/base/limits.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/replay/state_checks.hpp"

namespace mote {
namespace {

constexpr Expect of_sound{"the sound hardware is in an impossible state"};
constexpr int slowest_speed = 255;
constexpr int longest_sound = Sound::max_notes * slowest_speed;  // In ticks.

void check_filters(const Filters& filters) {
    for (const int level : {filters.detune, filters.reverb, filters.dampen}) of_sound.within(level, 0, 2);
}

void check_voice(const Voice& voice, const Assets& assets) {
    of_sound.within(voice.sound, Voice::idle, sfx_count + std::ssize(assets.sounds) - 1);
    of_sound.within(voice.speed, 1, slowest_speed);
    of_sound.within(voice.cursor.ticks, 0, longest_sound);
    of_sound.within(voice.instrument_cursor.ticks, 0, longest_sound);
    check_filters(voice.ringing);
}

void check_synth(const Synth& synth) {
    constexpr int cycle = 1 << 16;
    const auto& [tone, phases, output, newest, silent_ticks] = synth;
    of_sound.up_to(tone.wave, Wave::table);
    of_sound.within(tone.table, 0, sfx_count - 1);
    check_filters(tone.filters);
    of_sound.within(tone.pitch, -256, 256);
    of_sound.within(tone.step, 0, cycle);
    of_sound.within(tone.amplitude, 0, 8 * 256);

    of_sound.within(phases.main, 0, cycle - 1);
    of_sound.within(phases.second, 0, 2 * cycle - 1);
    for (const int level : {phases.noise, phases.previous_noise}) of_sound.within(level, -8192, 8192);
    of_sound.within(phases.noise_age, 0, 512);

    of_sound.within(newest, 0, Synth::echo_ticks - 1);
    of_sound.within(silent_ticks, 0, Synth::echo_ticks);
}

void check_music(const Music& music, const Assets& assets) {
    of_sound.within(music.song, Music::none, std::ssize(assets.songs) - 1);
    of_sound.within(music.pattern, Music::none, limit::song_patterns.most);
    of_sound.within(music.patterns_played, 0, INT16_MAX);
    of_sound.within(music.ticks, 0, longest_sound);
    of_sound.within(music.length, 0, longest_sound);
    of_sound.within(music.leader, 0, channel_count - 1);
    of_sound.within(music.level, 0, Music::full_level);
}

void check_pcm(const PcmQueue& pcm) {
    of_sound.within(pcm.first, 0, PcmQueue::capacity - 1);
    of_sound.within(pcm.size, 0, PcmQueue::capacity);
    of_sound.within(pcm.repeats, 0, 3);
    of_sound.within(pcm.level, INT16_MIN, INT16_MAX);
}

}  // namespace

void check_audio(const Audio& audio, const Assets& assets) {
    for (const Channel& channel : audio.channels) {
        check_voice(channel.sfx, assets);
        check_voice(channel.music, assets);
        check_synth(channel.synth);
    }
    check_music(audio.music, assets);
    for (const SampleVoice& voice : audio.samples) {
        of_sound.within(voice.sample, SampleVoice::idle, std::ssize(assets.samples) - 1);
        of_sound.within(voice.position, 0, limit::sample_length.most);
    }
    check_pcm(audio.pcm);
    of_sound.within(audio.delivered, 0, tick_samples);
}

}  // namespace mote
