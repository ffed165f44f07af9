// The console's hardware: its memory and its sound. The other headers here work on it.
#pragma once

#include <type_traits>

#include "runtime/machine/audio_state.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// It is one plain value with no pointers, so a copy of it is a snapshot.
struct Machine {
    Memory memory;
    Audio audio;

    // How many low bits of tline's texture coordinates are a fraction of a pixel. It is not in memory.
    static constexpr int usual_tline_bits = 13;
    int tline_bits = usual_tline_bits;

    Machine() { memory.reset_registers(); }
};

static_assert(std::is_trivially_copyable_v<Machine>);

}  // namespace mote
