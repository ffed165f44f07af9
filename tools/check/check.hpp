// Finds mistakes in a cart or a test file without running it.
#pragma once

#include <set>

#include "tools/check/findings.hpp"

namespace mote {

// A name that ends in .test.lua is a test file. `root` is as for load_cart. The `allowed` rules are off.
Findings check_file(const std::string& path, const std::string& root, const std::set<Rule>& allowed = {});

// What keeps a Mote cart from running as a PICO-8 cart, apart from its named assets.
Findings obstacles_to_pico8(const Cart& cart);

}  // namespace mote
