#include "runtime/machine/oscillator.hpp"

#include <algorithm>

#include "runtime/machine/sound_data.hpp"

namespace mote {
namespace {

constexpr int cycle = 65536;
constexpr int half = cycle / 2;
constexpr int main_mask = cycle - 1;
constexpr int second_mask = 2 * cycle - 1;  // The buzzing saw repeats only every other cycle.

int gain(const Tone& tone) {
    const bool boosted = tone.filters.detune > 0 && tone.wave <= Wave::organ;
    return (boosted ? tone.amplitude * 5 / 4 : tone.amplitude) * 3 / 2;
}

int second_step(const Tone& tone) {
    constexpr int triangle[] = {256, 193, 384};
    constexpr int phaser[] = {254, 250, 508};
    constexpr int others[] = {256, 255, 255};
    const int* ratios = tone.wave == Wave::triangle ? triangle : tone.wave == Wave::phaser ? phaser : others;
    return tone.step * ratios[tone.filters.detune] / 256;
}

bool second_is_doubled(const Tone& tone) {
    return tone.filters.detune == 2 && tone.wave != Wave::triangle && tone.wave != Wave::phaser;
}

int triangle(int x) {
    return x < half ? 3 * x - 49152 : 147456 - 3 * x;
}

template <unsigned peak>
int ramp(unsigned x) {
    return static_cast<int>(x < peak ? 24572 * x / peak : 24572 * (cycle - 1 - x) / (cycle - peak)) - 12286;
}

int buzzing_triangle(int x) {
    return 3 * (triangle(x) / 4) + ramp<57344>(x);
}

int square(int x, int threshold, int size) {
    return x < threshold ? -size : size;
}

int organ(int x) {
    const int rise = std::min(x % half, half - x % half);
    return (x < half ? rise : 2 * rise / 3) - 8192;
}

int from_table(const uint8_t* table, int x) {
    const int from = static_cast<int8_t>(table[x / 1024]) * 128;
    const int to = static_cast<int8_t>(table[(x / 1024 + 1) % 64]) * 128;
    return from + ((to - from) * (x % 1024) >> 10);
}

// `shape` takes the main phase, the second, and the second as it runs over two cycles.
template <typename Shape>
void trace(const Tone& tone, Phases& phases, std::span<int16_t> out, Shape shape) {
    const int count = static_cast<int>(out.size());
    const int level = gain(tone);
    const int main_step = tone.step;
    const int scale = second_is_doubled(tone) ? 2 : 1;
    const int scaled_step = second_step(tone) * scale;
    int p = phases.main;
    int q = phases.second * scale;
    for (int i = 0; i < count; ++i, p += main_step, q += scaled_step)
        out[i] = static_cast<int16_t>(shape(p & main_mask, q & main_mask, q & second_mask) * level / 3072);
    phases.main = p & main_mask;
    phases.second = q / scale & second_mask;
}

int random_below(uint32_t& seed, int limit) {
    seed = seed * 1664525 + 1013904223;
    return static_cast<int>(uint64_t{seed} * limit >> 32);
}

constexpr int noise_peak = 6143;

int random_level(uint32_t& seed) {
    return random_below(seed, 2 * noise_peak) - noise_peak;
}

// A random walk whose stride grows with the pitch. Without buzz, clicks brighten it.
void walking_noise(const Tone& tone, Phases& phases, uint32_t& seed, std::span<int16_t> out) {
    const int stride = tone.step >= 79 ? 8 * tone.step + 1120 : std::max(0, 60 * tone.step - 2988);
    const unsigned click_rate = tone.filters.buzz ? 0 : (tone.step + 500) / 3;
    const int level = gain(tone) * std::max(64, 48 + 2048 / std::max(64, tone.pitch + 16));
    for (int16_t& sample : out) {
        if (++phases.noise_age >= 2) {
            phases.noise_age = 0;
            phases.noise += random_below(seed, stride) - stride / 2;
        }
        if ((phases.main + 101U) * (phases.main + 317U) % 8192 < click_rate)
            phases.noise += random_level(seed) * tone.amplitude / 1792;
        sample = static_cast<int16_t>((phases.noise >> 6) * level / 2048);
        phases.noise = std::clamp(phases.noise, -noise_peak, noise_peak);
        phases.main = (phases.main + tone.step) & main_mask;
    }
}

// A new random level at intervals that shrink as the pitch rises.
void stepping_noise(const Tone& tone, Phases& phases, uint32_t& seed, std::span<int16_t> out) {
    const int interval = std::max(1, 64 - tone.pitch);
    const int level = gain(tone);
    const bool smooth = is_smooth_noise(tone);
    for (int16_t& sample : out) {
        if (++phases.noise_age >= interval) {
            phases.noise_age = 0;
            phases.previous_noise = phases.noise;
            phases.noise = random_level(seed);
        }
        const int lag = (phases.previous_noise - phases.noise) * (interval - phases.noise_age);
        sample = static_cast<int16_t>((phases.noise + (smooth ? lag / interval : 0)) * level / 2048);
    }
}

}  // namespace

void align_phases(const Tone& tone, Phases& phases) {
    if (tone.amplitude == 0 && tone.filters.reverb == 0) {
        phases.main = 0;
    } else if (second_step(tone) == tone.step) {
        phases.second = phases.main;
    }
}

void pass_silence(const Tone& tone, Phases& phases, int samples) {
    if (tone.filters.reverb == 0) return;
    phases.main = (phases.main + tone.step * samples) & main_mask;
    phases.second = (phases.second + second_step(tone) * samples) & second_mask;
}

bool is_smooth_noise(const Tone& tone) {
    return tone.wave == Wave::noise && tone.filters.noiz && tone.filters.dampen == 2;
}

void oscillate(const Tone& tone, Phases& phases, const Memory& memory, uint32_t& noise_seed,
               std::span<int16_t> out) {
    if (tone.amplitude == 0) {
        pass_silence(tone, phases, static_cast<int>(out.size()));
        return std::fill(out.begin(), out.end(), 0);
    }

    const auto play = [&](auto shape) { trace(tone, phases, out, shape); };
    const bool buzz = tone.filters.buzz;
    switch (tone.wave) {
        case Wave::triangle:
        case Wave::phaser:
            if (buzz)
                return play(
                    [](int p, int u, int) { return buzzing_triangle(p) / 4 + buzzing_triangle(u) / 8; });
            return play([](int p, int u, int) { return triangle(p) / 4 + triangle(u) / 8; });
        case Wave::tilted_saw:
            if (buzz) return play([](int p, int u, int) { return ramp<61440>(p) + ramp<61440>(u) / 2; });
            return play([](int p, int u, int) { return ramp<57344>(p) + ramp<57344>(u) / 2; });
        case Wave::saw:
            if (buzz)
                return play(
                    [](int p, int u, int q) { return (p / 2 + p - cycle) / 8 + (q / 2 + u - cycle) / 16; });
            return play([](int p, int u, int) { return (p - half) / 4 + (u - half) / 8; });
        case Wave::square:
        case Wave::pulse: {
            const int edge = (tone.wave == Wave::square ? half : 45056) + (buzz ? 6144 : 0);
            return play([edge](int p, int u, int) { return square(p, edge, 6143) + square(u, edge, 3071); });
        }
        case Wave::organ:
            if (buzz) return play([](int p, int u, int) { return organ(p) + square(u, half, 1535); });
            return play([](int p, int u, int) { return organ(p) + organ(u) / 2; });
        case Wave::table: {
            const uint8_t* table = &memory[sfx_layout::address(tone.table)];
            return play(
                [table](int p, int u, int) { return from_table(table, p) + from_table(table, u) / 2; });
        }
        case Wave::noise:
            if (tone.filters.noiz) return stepping_noise(tone, phases, noise_seed, out);
            return walking_noise(tone, phases, noise_seed, out);
    }
}

}  // namespace mote
