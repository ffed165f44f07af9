// Measures progress through a cheat code or the like, when the cart keeps the presses in a list or a string.
#pragma once

#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/inspect/variable_walker.hpp"

namespace mote::monkey {

// A cart may keep its latest presses in a list or a string, and compare the whole of that with a code. Then
// neither its code nor any one variable shows progress. So this measures the overlap between the end of
// a sequence that changes and the start of a known one: "xxuudd" is 4 presses into "uuddlrlr".
class Overlaps {
public:
    void learn_strings_in(std::string_view code);

    // A made-up variable for each overlap, with its length as the value.
    std::span<const VariableWalker::Variable> among(std::span<const VariableWalker::Sequence> sequences);

private:
    void learn(std::string_view sequence);
    void measure(const VariableWalker::Sequence& sequence);

    std::set<std::string, std::less<>> known_;
    std::unordered_map<uint64_t, uint64_t> first_hashes_;  // By name.
    std::vector<VariableWalker::Variable> found_;
};

}  // namespace mote::monkey
