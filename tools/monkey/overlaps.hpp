#pragma once

#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/inspect/variable_walker.hpp"

namespace mote::monkey {

// A cart may keep its latest presses in a list or a string, and compare the whole of that with a code. Then
// neither its code nor any one variable shows progress. What does is how far the end of a sequence that
// changes runs into the start of one that is known.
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
