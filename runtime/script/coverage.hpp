#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <vector>

namespace mote {

// How often each part of one program has run. It lives outside the heap, so it adds up over restarts and
// restored snapshots, and a cart cannot tell that it is there.
class Coverage {
public:
    // The counts of one function. Both lists have an entry for each of its instructions. An instruction is
    // counted if it starts a line or follows a branch; for any other, the line is 0.
    struct Function {
        std::vector<int> lines;
        std::vector<uint32_t> hits;
    };

    // The counters for a function that has just been compiled. The same code on the same lines gets the same.
    uint32_t* counters_for(std::span<const int> lines, std::span<const uint32_t> code);

    std::deque<Function>& functions() { return functions_; }  // In the order that they were first compiled.

    // For each line that holds code, how often its busiest part ran.
    std::map<int, uint32_t> by_line() const;

private:
    std::deque<Function> functions_;
    std::map<std::pair<std::vector<int>, std::vector<uint32_t>>, size_t> known_;
};

}  // namespace mote
