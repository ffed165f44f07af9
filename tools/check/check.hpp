// Finds mistakes in a cart or a test file without running it.
#pragma once

#include <set>

#include "tools/check/findings.hpp"

namespace mote {

struct CheckOptions {
    std::string root;        // As for load_cart.
    std::set<Rule> allowed;  // These rules are off.
};

// Gives the findings for each path, in order. A name that ends in .test.lua is a test file.
std::vector<Findings> check_files(const std::vector<std::string>& paths, const CheckOptions& options = {});

// What keeps a Mote cart from running as a PICO-8 cart, apart from its named assets.
Findings obstacles_to_pico8(const Cart& cart);

}  // namespace mote
