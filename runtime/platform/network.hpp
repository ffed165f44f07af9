#pragma once

#include <string>

namespace mote {

// An IPv4 address or a name by which others on the local network can reach this machine, or nothing. No other
// machine is asked.
std::string own_network_address();

}  // namespace mote
