// The mixer. It adds up the channels one tick at a time, and skips the work for those that are silent.
#include "runtime/machine/audio.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/machine/music.hpp"
#include "runtime/machine/sound_data.hpp"
#include "runtime/machine/synth.hpp"
#include "runtime/machine/voice.hpp"

namespace mote {
namespace {

// One tick of samples on their way through the mixer. Silence is only a flag, so it costs nothing to add.
class Bus {
public:
    Bus() = default;
    explicit Bus(std::span<const int16_t> samples) { set(samples); }

    void set(std::span<const int16_t> samples) {
        std::fill(std::copy(samples.begin(), samples.end(), samples_.begin()), samples_.end(), 0);
        sounding_ = true;
    }

    // The part of a sum beyond the knee is squeezed, which keeps it within 16 bits. The console does
    // this at every sum, even one with silence.
    void add(const Bus& other) {
        if (sounding_ && other.sounding_) return add_limited(other.samples_);
        if (other.sounding_) set(other.samples_);
        if (sounding_ && reaches_knee()) add_limited({});
    }

    void copy_to(TickSamples& out) const { out = sounding_ ? samples_ : TickSamples{}; }

private:
    static constexpr int knee = 24576;

    bool reaches_knee() const {
        int16_t low = 0;
        int16_t high = 0;
        for (const int16_t sample : samples_) {
            low = std::min(low, sample);
            high = std::max(high, sample);
        }
        return low < -knee || high > knee;
    }

    void add_limited(const TickSamples& more) {
        for (int i = 0; i < tick_samples; ++i) {
            const int sum = samples_[i] + more[i];
            const int within = std::clamp(sum, -knee, knee);
            samples_[i] = static_cast<int16_t>(within + (sum - within) / 5);
        }
    }

    TickSamples samples_;
    bool sounding_ = false;
};

// An sfx gives up its channel when a note ends and only silence is left, unless that silence would echo.
bool has_finished(const Voice& voice, const SoundData& sound) {
    return (!sound.loops() || voice.released) && sound.filters.reverb == 0 &&
           voice.cursor.ticks % sound.speed == 0 && sound.silent_from(voice.cursor.ticks / sound.speed);
}

Tone next_channel_tone(Machine& m, const Assets& assets, Channel& channel, int transpose) {
    Tone tone{.filters = channel.music.ringing};
    if (channel.music.playing()) {
        tone = next_tone(channel.music, {m.memory, assets, channel.music.sound}, m.memory, transpose);
        tone.amplitude = tone.amplitude * m.audio.music.level / Music::full_level;
    }
    if (channel.sfx.playing()) {
        const SoundData sound(m.memory, assets, channel.sfx.sound);
        tone = next_tone(channel.sfx, sound, m.memory, transpose);
        if (has_finished(channel.sfx, sound)) channel.sfx = {};
    }
    return tone;
}

// At half clock, one tick of a channel lasts two of the mixer's. The second of those gives no new tone.
std::optional<Tone> advance_channel(Machine& m, const Assets& assets, int index) {
    Channel& channel = m.audio.channels[index];
    const Switches clock(m.memory, at::audio_clock, index);
    if (std::exchange(channel.mid_tick, clock.low && !channel.mid_tick)) return std::nullopt;
    return next_channel_tone(m, assets, channel, clock.high ? -12 : 0);
}

void run_channel(Machine& m, const Assets& assets, int index, Bus& bus) {
    Channel& channel = m.audio.channels[index];
    const std::optional<Tone> tone = advance_channel(m, assets, index);
    const bool second_half = !tone;
    if (tone) synthesise(channel.synth, *tone, m.memory, index, m.audio.noise_seed);
    if (channel.synth.silent_ticks > 0) return;

    const TickSamples& samples = channel.synth.output[channel.synth.newest];
    if (!second_half && !channel.mid_tick) return bus.set(samples);
    TickSamples stretched;
    for (int i = 0; i < tick_samples; ++i) stretched[i] = samples[(i + (second_half ? tick_samples : 0)) / 2];
    bus.set(stretched);
}

void mix_sample(SampleVoice& voice, const Assets& assets, Bus& total) {
    if (static_cast<size_t>(voice.sample) >= assets.samples.size()) return;
    const std::span<const int16_t> whole = assets.samples[voice.sample].pcm;
    const std::span rest = whole.subspan(std::min<size_t>(voice.position, whole.size()));
    total.add(Bus(rest.first(std::min<size_t>(rest.size(), tick_samples))));
    voice.position += tick_samples;
    if (rest.size() <= tick_samples) voice = {};
}

void mix_pcm(PcmQueue& pcm, bool raw, Bus& total) {
    constexpr int samples_per_byte = 4;
    if (pcm.size == 0 && pcm.level == 0) return;
    TickSamples samples;
    for (int16_t& sample : samples) {
        const int value = pcm.size > 0 ? (pcm.ring[pcm.first] - 128) * 256 : 0;
        pcm.level = raw ? value : (value + 3 * pcm.level) / 4;
        sample = static_cast<int16_t>(pcm.level);
        if (pcm.size > 0 && ++pcm.repeats == samples_per_byte) {
            pcm.repeats = 0;
            pcm.first = (pcm.first + 1) % PcmQueue::capacity;
            --pcm.size;
        }
    }
    total.add(Bus(samples));
}

using Buses = std::array<Bus, channel_count>;

// Each sum is limited, so their order can be heard. The total is left in the first bus.
Bus& sum_in_pairs(Buses& buses) {
    buses[0].add(buses[1]);
    buses[2].add(buses[3]);
    buses[0].add(buses[2]);
    return buses[0];
}

// Samples and PCM cost little to mix, so skip_tick also uses this to move them on.
void mix_recorded(Machine& m, const Assets& assets, Bus& total) {
    for (SampleVoice& voice : m.audio.samples) mix_sample(voice, assets, total);
    mix_pcm(m.audio.pcm, m.memory.has(Feature::raw_pcm), total);
}

void skip_tick(Machine& m, const Assets& assets) {
    for (int index = 0; index < channel_count; ++index) advance_channel(m, assets, index);
    advance_music(m, assets);
    Bus unheard;
    mix_recorded(m, assets, unheard);
}

void mix_tick(Machine& m, const Assets& assets) {
    Buses sfx;
    Buses music;
    for (int index = 0; index < channel_count; ++index)
        run_channel(m, assets, index, (m.audio.channels[index].sfx.playing() ? sfx : music)[index]);
    advance_music(m, assets);

    Bus& total = sum_in_pairs(sfx);
    total.add(sum_in_pairs(music));
    mix_recorded(m, assets, total);
    total.copy_to(m.audio.mixed);
}

}  // namespace

void render_audio(Machine& m, const Assets& assets, std::span<int16_t> out) {
    if (m.memory[at::audio_pause] == 1) return std::fill(out.begin(), out.end(), 0);
    Audio& audio = m.audio;
    while (!out.empty()) {
        if (audio.delivered == tick_samples) {
            mix_tick(m, assets);
            audio.delivered = 0;
        }
        const size_t count = std::min<size_t>(out.size(), tick_samples - audio.delivered);
        std::copy_n(audio.mixed.begin() + audio.delivered, count, out.begin());
        audio.delivered += static_cast<int>(count);
        out = out.subspan(count);
    }
}

void skip_audio(Machine& m, const Assets& assets, int count) {
    if (m.memory[at::audio_pause] == 1) return;
    for (m.audio.delivered += count; m.audio.delivered > tick_samples; m.audio.delivered -= tick_samples)
        skip_tick(m, assets);
}

void reset_audio(Machine& m) {
    m.audio = {};
}

int queue_pcm(Machine& m, int address, int length) {
    PcmQueue& pcm = m.audio.pcm;
    const int count = std::clamp(length, 0, PcmQueue::capacity - pcm.size);
    for (int i = 0; i < count; ++i)
        pcm.ring[(pcm.first + pcm.size++) % PcmQueue::capacity] = m.memory.peek(address % memory_size + i);
    return count;
}

}  // namespace mote
