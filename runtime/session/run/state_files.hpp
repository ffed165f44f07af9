// States on disk. A file is a state's first line, and then the rest of its plain form as a zlib stream.
#pragma once

#include <string>
#include <string_view>

#include "runtime/replay/state_file.hpp"

namespace mote {

std::string pack_state(std::string_view plain);

// Gives the plain form of a state that is in either form, or in a file of RetroArch's. Both throw StateError.
std::string unpack_state(std::string_view bytes);
// This unpacks only the start, so it is quick, and may not notice damage further on.
StateSummary summary_of_state(std::string_view bytes);

}  // namespace mote
