// What Mote takes from the user's shell, and writes for it.
#pragma once

#include <string>
#include <string_view>

namespace mote {

// In UTF-8. Empty if it is not set.
std::string environment_variable(const char* name);

// Writes text as one word of a command for this system's shell, in quotes only if it needs them.
std::string shell_word(std::string_view text);

}  // namespace mote
