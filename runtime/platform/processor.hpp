#pragma once

namespace mote {

// Keeps this process, and those that it starts, on the processor where it is running. Only Linux offers that;
// elsewhere this does nothing.
void pin_to_one_processor();

}  // namespace mote
