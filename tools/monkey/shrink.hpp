#pragma once

#include "runtime/replay/recording.hpp"
#include "tools/monkey/search.hpp"

namespace mote::monkey {

// Cuts frames and presses for as long as the same failure follows, and the allowance lasts.
Finding shrink(const Subject& subject, const Finding& finding, const Allowance& allowance);

// One that is stuck gets a frame more, since a run that reaches its limit is not told that it is stuck.
Recording recording_of(const Subject& subject, const Finding& finding);

// Whether a new console that is given the recording fails in the same way.
bool reproduces(const Subject& subject, const Recording& recording, const Finding& finding);

}  // namespace mote::monkey
