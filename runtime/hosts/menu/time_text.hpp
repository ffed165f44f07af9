// Times as a menu shows them.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace mote {

std::string time_played(int64_t frames);
std::string time_ago(std::chrono::seconds age);

}  // namespace mote
