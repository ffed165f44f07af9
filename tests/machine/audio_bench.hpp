// A machine to write sounds into and listen to.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "runtime/machine/audio.hpp"
#include "runtime/machine/sound_data.hpp"

namespace mote {

using Samples = std::vector<int16_t>;

constexpr Note note(int pitch, Wave wave = Wave::square, int volume = 7, Effect effect = Effect::none) {
    return {.pitch = pitch, .wave = static_cast<int>(wave), .volume = volume, .effect = effect};
}

constexpr Note through(int instrument, int pitch, int volume = 7, Effect effect = Effect::none) {
    return {.pitch = pitch, .wave = instrument, .volume = volume, .effect = effect, .custom = true};
}

constexpr int square_peak = 8062;  // At volume 7.

// What to add up for an sfx's filter byte.
namespace filter {
constexpr int noiz = 2;
constexpr int buzz = 4;
constexpr int detune = 8;
constexpr int reverb = 24;
constexpr int dampen = 72;
}  // namespace filter

struct SfxHeader {
    int speed = 1;
    int loop_start = 0;
    int loop_end = 0;
    int filters = 0;
};

inline int peak(const Samples& samples) {
    int most = 0;
    for (const int sample : samples) most = std::max(most, std::abs(sample));
    return most;
}

struct AudioBench {
    Machine m;
    Assets assets;

    void write(int sfx, const std::vector<Note>& notes, SfxHeader header = {}) {
        const int start = sfx_layout::address(sfx);
        m.memory.fill(start, 0, sfx_layout::size);
        for (size_t i = 0; i < notes.size(); ++i) m.memory.set16(start + 2 * i, notes[i].pack());
        m.memory[start + sfx_layout::filters] = header.filters;
        m.memory[start + sfx_layout::speed] = header.speed;
        m.memory[start + sfx_layout::loop_start] = header.loop_start;
        m.memory[start + sfx_layout::loop_end] = header.loop_end;
    }

    int play(int sound, SfxOptions options = {}) { return play_sound(m, assets, sound, options); }

    // Silences everything, then holds one note on channel 0.
    void hold(Note held, int filters = 0) {
        reset_audio(m);
        write(63, {held}, {.loop_end = 1, .filters = filters});
        play(63);
    }

    Samples ticks(int count) {
        Samples samples(count * tick_samples);
        render_audio(m, assets, samples);
        return samples;
    }

    // A field of channel 0's tone over the next ticks.
    std::vector<int> follow(int Tone::* field, int count) {
        std::vector<int> values;
        for (int i = 0; i < count; ++i) {
            ticks(1);
            values.push_back(m.audio.channels[0].synth.tone.*field);
        }
        return values;
    }

    std::vector<int> sounds() const {
        return {channel_sound(m, 0), channel_sound(m, 1), channel_sound(m, 2), channel_sound(m, 3)};
    }
};

}  // namespace mote
