// The oscillator, which draws a tone's waveform as samples. Every waveform is a main wave plus a second one
// of half the size. They run together unless the sound is detuned, which gives the second another pitch.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/machine/audio_state.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// Call at the start of a tick. A rest restarts the main wave, and a tone with no detuning lines the two up.
void align_phases(const Tone& tone, Phases& phases);

// Fills `out` with the tone's wave, and moves the phases on.
void oscillate(const Tone& tone, Phases& phases, const Memory& memory, uint32_t& noise_seed,
               std::span<int16_t> out);

// Moves the phases over a silent tone. They keep running only under reverb.
void pass_silence(const Tone& tone, Phases& phases, int samples);

// Whether the tone is noise that smooths itself, in place of the low-pass filter.
bool is_smooth_noise(const Tone& tone);

}  // namespace mote
