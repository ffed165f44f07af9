// Says which parts of a file's new version are which parts of its old one.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/reload/outline.hpp"

namespace mote::reload {

// For each function and each top-level local of the old version, its number in the new one, or `none`.
struct Match {
    std::vector<int> functions;
    std::vector<int> top_level_locals;
};

Match match_of(const Outline& old, const Outline& now);

// For each line of the old text, from 0, where it is in the new one. A line that has gone is given the place
// of the edit.
std::vector<int> line_moves(std::string_view old, std::string_view now);

}  // namespace mote::reload
