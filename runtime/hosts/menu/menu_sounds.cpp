#include "runtime/hosts/menu/menu_sounds.hpp"

#include <array>
#include <cmath>

#include "runtime/machine/audio.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

void MenuSounds::start(MenuSound sound) {
    if (sound == MenuSound::none) return;
    sound_ = sound;
    played_ = 0;
}

// Each sound is up to three triangle notes that fade, and a silent one that lets the device play them out.
std::vector<int16_t> MenuSounds::next_frame() {
    constexpr std::array<std::array<int, 4>, 5> hertz{{{}, {440}, {440, 660, 880}, {440, 330}, {165, 147}}};
    constexpr int note_length = sample_rate / 30;
    constexpr double loudness = 5000;
    const auto& notes = hertz[static_cast<size_t>(sound_)];
    if (played_ >= note_length * std::ssize(notes)) sound_ = MenuSound::none;
    if (sound_ == MenuSound::none) return {};

    std::vector<int16_t> samples(sample_rate / frames_per_second);
    for (int16_t& sample : samples) {
        const size_t note = played_ / note_length;
        const int time = played_++ % note_length;
        if (note >= notes.size()) break;
        const double phase = std::fmod(0.25 + static_cast<double>(notes[note]) * time / sample_rate, 1.0);
        const double fade = 1 - static_cast<double>(time) / note_length;
        sample = static_cast<int16_t>((std::abs(4 * phase - 2) - 1) * fade * loudness);
    }
    return samples;
}

}  // namespace mote
