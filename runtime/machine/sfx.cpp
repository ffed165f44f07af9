// Starts and stops sound effects and samples, and chooses where they play.
#include <algorithm>

#include "runtime/machine/audio.hpp"
#include "runtime/machine/sound_data.hpp"

namespace mote {
namespace {

constexpr int no_channel = -1;

// Ranks a channel for a new sound. The lowest is taken: a free channel, then one with only music, then the
// one with the quickest sfx.
int cost_of_taking(const Channel& channel, int index, int sound) {
    if (!channel.audible().playing() || channel.audible().sound == sound) return index;
    if (!channel.sfx.playing()) return channel_count + index;
    return (2 + channel.sfx.speed) * channel_count - index;
}

int choose_channel(const Audio& audio, int sound) {
    const auto cost = [&](int index) { return cost_of_taking(audio.channels[index], index, sound); };
    int best = no_channel;
    for (int index = 0; index < channel_count; ++index) {
        const bool reserved = (audio.music.reserved >> index & 1) != 0;
        if (!reserved && (best == no_channel || cost(index) < cost(best))) best = index;
    }
    return best;
}

std::span<Channel> one_or_all(Audio& audio, int channel) {
    const std::span all(audio.channels);
    if (channel < 0) return all;
    return channel < channel_count ? all.subspan(channel, 1) : all.first(0);
}

}  // namespace

int play_sound(Machine& m, const Assets& assets, int sound, SfxOptions options) {
    const SoundData data(m.memory, assets, sound);
    const int channel = options.channel == any_channel ? choose_channel(m.audio, sound) : options.channel;
    if (data.note_count == 0 || channel < 0 || channel >= channel_count) return no_channel;

    // A sound plays in one place at a time, even if the music had it.
    stop_sound(m, sound);
    for (Channel& other : m.audio.channels)
        if (other.music.sound == sound) other.music = {};

    m.audio.channels[channel].sfx = {
        .sound = sound,
        .speed = data.speed,
        .notes_left = std::max(0, options.length),
        .cursor = {.ticks = std::clamp(options.offset, 0, data.note_count - 1) * data.speed}};
    return channel;
}

void stop_sound(Machine& m, int sound) {
    for (Channel& channel : m.audio.channels)
        if (channel.sfx.sound == sound) channel.sfx = {};
}

void stop_channel(Machine& m, int channel) {
    for (Channel& each : one_or_all(m.audio, channel)) each.sfx = {};
    if (channel < 0) m.audio.samples = {};
}

void release_loop(Machine& m, int channel) {
    for (Channel& each : one_or_all(m.audio, channel)) each.sfx.released = true;
}

void play_sample(Machine& m, int sample) {
    stop_sample(m, sample);
    const auto needed_more = [](const SampleVoice& a, const SampleVoice& b) {
        return a.sample != SampleVoice::idle && (b.sample == SampleVoice::idle || a.position < b.position);
    };
    *std::max_element(m.audio.samples.begin(), m.audio.samples.end(), needed_more) = {.sample = sample};
}

void stop_sample(Machine& m, int sample) {
    for (SampleVoice& voice : m.audio.samples)
        if (voice.sample == sample) voice = {};
}

int channel_sound(const Machine& m, int channel) {
    return channel >= 0 && channel < channel_count ? m.audio.channels[channel].audible().sound : Voice::idle;
}

int channel_note(const Machine& m, int channel) {
    if (channel_sound(m, channel) == Voice::idle) return -1;
    const Voice& voice = m.audio.channels[channel].audible();
    const int note = voice.cursor.ticks / voice.speed;
    return voice.sound < sfx_count ? std::min(note, sfx_layout::notes - 1) : note;
}

}  // namespace mote
