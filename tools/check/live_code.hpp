// Tells which of a program's code can run, and where in that code a global that is never set would fail.
#pragma once

#include <map>

#include "tools/check/rules.hpp"

namespace mote {

struct LiveCode {
    Names uses;  // The variables, fields and methods that it reads.

    // For each of the program's parts: the globals whose nil would fail, each with the first line where it
    // would.
    std::vector<std::map<std::string, int>> failures;
};

LiveCode find_live_code(const Program& program);

}  // namespace mote
