// The names that code can use without setting them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "api/api.hpp"

namespace mote {

using Names = std::set<std::string>;

// A library is listed both by itself and with each of its fields: "math" and "math.floor".
Names cart_vocabulary(Dialect dialect);
Names test_vocabulary();

// The candidate that is nearest to a name, unless even that is more than `most_edits` away.
std::optional<std::string> near_name(std::string_view name, std::vector<std::string> candidates,
                                     int most_edits);

}  // namespace mote
