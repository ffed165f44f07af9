#include "runtime/machine/synth.hpp"

#include <algorithm>
#include <span>

#include "runtime/machine/oscillator.hpp"

namespace mote {
namespace {

constexpr int crossfade_samples = 64;

// Each level of reverb looks back two more ticks. This runs before the new tick joins the ring.
void add_echo(const Synth& synth, int level, std::span<int16_t> samples) {
    if (level == 0) return;
    const TickSamples& echo =
        synth.output[(synth.newest + 1 + Synth::echo_ticks - 2 * level) % Synth::echo_ticks];
    for (size_t i = 0; i < samples.size(); ++i)
        samples[i] = static_cast<int16_t>((2 * samples[i] + echo[i]) / 2);
}

void distort(Switches switches, TickSamples& samples) {
    if (switches.low) {
        for (int16_t& sample : samples) sample = static_cast<int16_t>(sample / 4096 * 4096);
    } else if (switches.high) {
        for (int16_t& sample : samples) sample = static_cast<int16_t>(sample & ~0x0ff8);
    }
}

// How many sixteenths of each sample come from the one before.
int dampening(const Tone& tone, Switches switches) {
    constexpr int by_level[] = {0, 8, 12, 15};
    const int own = is_smooth_noise(tone) ? 0 : tone.filters.dampen;
    return by_level[std::max(own, 2 * switches.low + switches.high)];
}

void dampen(int weight, int previous, TickSamples& samples) {
    if (weight == 0) return;
    for (int16_t& sample : samples) {
        previous = ((16 - weight) * sample + weight * previous) / 16;
        sample = static_cast<int16_t>(previous);
    }
}

}  // namespace

void synthesise(Synth& synth, Tone tone, const Memory& memory, int channel, uint32_t& noise_seed) {
    const Switches reverb(memory, at::audio_reverb, channel);
    tone.filters.reverb = std::max<uint8_t>(tone.filters.reverb, reverb.low ? 2 : reverb.high);

    Phases old_phases = synth.phases;
    align_phases(tone, synth.phases);

    // Once the echoes have died away, a rest needs no samples.
    const bool resting = tone.amplitude == 0 && synth.tone.amplitude == 0;
    if (resting && synth.silent_ticks == Synth::echo_ticks)
        return pass_silence(tone, synth.phases, tick_samples);

    const auto run = [&](const Tone& which, Phases& phases, std::span<int16_t> out) {
        oscillate(which, phases, memory, noise_seed, out);
        add_echo(synth, which.filters.reverb, out);
    };
    const bool unchanged = tone == synth.tone && synth.phases == old_phases && tone.wave != Wave::noise;
    TickSamples samples;
    run(tone, synth.phases, samples);

    // The last tick's tone runs on and fades out. This is all the smoothing that there is.
    if (!unchanged) {
        std::array<int16_t, crossfade_samples> old;
        run(synth.tone, old_phases, old);
        for (int i = 0; i < crossfade_samples; ++i)
            samples[i] =
                static_cast<int16_t>((i * samples[i] + (crossfade_samples - i) * old[i]) / crossfade_samples);
    }
    distort({memory, at::audio_distortion, channel}, samples);
    dampen(dampening(tone, {memory, at::audio_dampen, channel}), synth.output[synth.newest].back(), samples);

    synth.tone = tone;
    synth.newest = (synth.newest + 1) % Synth::echo_ticks;
    synth.output[synth.newest] = samples;
    synth.silent_ticks = resting && samples == TickSamples{} ? synth.silent_ticks + 1 : 0;
}

}  // namespace mote
