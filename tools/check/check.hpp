// Finds mistakes in a cart or a test file without running it.
#pragma once

#include <set>

#include "tools/check/findings.hpp"
#include "tools/check/unsaved_files.hpp"

namespace mote {

struct CheckOptions {
    std::string root;           // As for load_cart.
    std::set<Rule> allowed;     // These rules are off.
    UnsavedText unsaved;        // For an editor. Without it, every file is read from the disk.
    bool measures_size = true;  // That takes time. A PICO-8 cart is always measured, since it has limits.
};

// Gives the findings for each path, in order. A name that ends in .test.lua is a test file.
std::vector<Findings> check_files(const std::vector<std::string>& paths, const CheckOptions& options = {});

// Checks one file. `is_part` says that another one includes or requires it, and may set the globals it reads.
Findings check_file(const std::string& path, const CheckOptions& options, bool is_part);

// What keeps a Mote cart from running as a PICO-8 cart, apart from its named assets.
Findings obstacles_to_pico8(const Cart& cart);

}  // namespace mote
