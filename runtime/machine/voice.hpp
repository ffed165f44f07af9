// Steps through a sound's notes, applies their effects and instruments, and gives the tone for each tick.
#pragma once

#include "runtime/machine/audio_state.hpp"
#include "runtime/machine/sound_data.hpp"

namespace mote {

// How far a wave's phase moves with each sample. `pitch` is in 1/65536 of a semitone.
int phase_step(int pitch);

// This tick's tone, moved by `transpose` semitones. Also moves the voice on, and makes it idle at its end.
Tone next_tone(Voice& voice, const SoundData& sound, const Memory& memory, int transpose);

}  // namespace mote
