// The real states that the target `state` forges others from.
#pragma once

#include <string>
#include <vector>

#include "runtime/console/storage.hpp"

namespace mote::fuzz {

// Most of a state is memory, ROM and source, where any byte is as good as another. So it comes with a map of
// the places that are worth changing.
struct BaseState {
    struct Stretch {
        size_t start;
        size_t size;
    };

    std::string plain;
    std::vector<std::vector<size_t>> fields;  // For each name of a field, where values of that name start.
    Stretch heap;
    std::vector<size_t> chunks;  // Where the numbers and lengths start that describe the heap's source.
    Stretch objects;             // The rest of the heap.
    std::vector<Stretch> stacks;
    std::vector<Stretch> calls;
};

const std::vector<BaseState>& base_states();

// The other carts and modules that they use.
Storage& base_storage();

}  // namespace mote::fuzz
