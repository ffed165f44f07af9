// Follows a sound's notes, effects and instruments, and says which tone each tick has.
#pragma once

#include "runtime/machine/audio_state.hpp"
#include "runtime/machine/sound_data.hpp"

namespace mote {

// The phase step of a pitch in 1/65536 of a semitone.
int phase_step(int pitch);

// This tick's tone, moved by `transpose` semitones. Also moves the voice on, and idles it at the end.
Tone next_tone(Voice& voice, const SoundData& sound, const Memory& memory, int transpose);

}  // namespace mote
