#pragma once

#include <optional>
#include <string>

#include "mote/testing/mirror.hpp"

namespace mote {

// Compares tables by their contents, whichever state they live in. If the values differ, says how, in P8SCII.
std::optional<std::string> describe_difference(Mirror& mirror, Heap test, Value got, Value want);

}  // namespace mote
