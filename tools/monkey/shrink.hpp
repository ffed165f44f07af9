// Shortens input that breaks a cart, and turns it into a recording.
#pragma once

#include "runtime/replay/recording.hpp"
#include "tools/monkey/search.hpp"

namespace mote::monkey {

// Cuts frames and presses for as long as the same failure follows, and the budget lasts.
Finding shrink(const Subject& subject, const Finding& finding, const Budget& budget);

// For a stuck cart the recording has one more frame, since a run that stops at its frame limit reports no
// hang.
Recording recording_of(const Subject& subject, const Finding& finding);

// Whether a new console that is given the recording fails in the same way.
bool reproduces(const Subject& subject, const Recording& recording, const Finding& finding);

}  // namespace mote::monkey
