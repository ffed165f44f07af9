// The deep comparison behind expect(), and its account of what differs.
#pragma once

#include <optional>
#include <string>

#include "tools/test_runner/cart_proxy.hpp"

namespace mote {

// Compares tables by their contents, whichever state they live in. If the values differ, says how, in P8SCII.
std::optional<std::string> describe_difference(CartProxy& cart_proxy, Allowance& allowance, Heap test,
                                               Value got, Value want);

}  // namespace mote
