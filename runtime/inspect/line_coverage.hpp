// Turns a program's coverage into counts for the user's own files and lines.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "runtime/cart/source.hpp"
#include "runtime/script/coverage.hpp"

namespace mote {

// For each of the user's files, how often each line that holds code ran.
using LineCoverage = std::map<std::string, std::map<int, uint64_t>>;

// Adds to what is there, since several programs may include the same file.
void add_coverage(const Source& source, const Coverage& coverage, LineCoverage& total);

}  // namespace mote
