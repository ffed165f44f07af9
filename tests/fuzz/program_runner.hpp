// Runs a generated program in several ways that must not differ, and compares what each saw.
#pragma once

#include <set>
#include <string>

namespace mote::fuzz {

// Each throws std::logic_error at the first difference in results, cycles or the size of the heap.

// Compares the interpreter's fast handlers with the plain way. Adds the handlers that ran to `reached`.
void compare_fast_with_plain(const std::string& program, std::set<int>& reached);

// Compares runs that are paused again and again with one that is not, all under small budgets.
void compare_paused_with_unbroken(const std::string& program);

}  // namespace mote::fuzz
