// Turns one channel's tone into samples. They pass through the oscillator, reverb, a crossfade from the last
// tick, distortion and a low-pass filter, in that order.
#pragma once

#include <cstdint>

#include "runtime/machine/audio_state.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// A channel's two bits of an audio register: one from its low nibble, and one from its high.
struct Switches {
    bool low;
    bool high;

    Switches(const Memory& memory, int address, int channel)
        : low((memory[address] >> channel & 1) != 0), high((memory[address] >> (channel + 4) & 1) != 0) {}
};

// Makes a tick of samples, which becomes the synth's newest output.
void synthesise(Synth& synth, Tone tone, const Memory& memory, int channel, uint32_t& noise_seed);

}  // namespace mote
