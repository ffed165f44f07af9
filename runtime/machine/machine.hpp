#pragma once

#include <type_traits>

#include "runtime/machine/audio_state.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// All the hardware, as one plain value: copying it is a snapshot.
struct Machine {
    Memory memory;
    Audio audio;

    // How many low bits of tline's coordinates lie below one pixel. No address reaches it.
    static constexpr int usual_tline_bits = 13;
    int tline_bits = usual_tline_bits;

    Machine() { memory.reset_registers(); }
};

static_assert(std::is_trivially_copyable_v<Machine>);

}  // namespace mote
