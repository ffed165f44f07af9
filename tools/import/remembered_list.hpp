// The imports that a cart remembers, in its section `meta imports`. Each is a line such as
//
//     "art/big bat.png" --name bat --frame 16x8 #5c1f09aa
//
// The path is from the cart's folder. The last word is a hash of the import as it was last done, so that a
// sprite which has been edited in the cart is replaced only when its source changes.
#pragma once

#include <string>
#include <vector>

#include "tools/import/import.hpp"

namespace mote {

struct RememberedImport {
    ImportRequest request;
    ImportOptions options{};
    std::string hash{};
    int line = 0;  // In the cart's file, or 0 for an import that is not in it yet.
};

// Throws CartError for a line that has a mistake.
std::vector<RememberedImport> read_remembered(const CartFile& cart);

// Rewrites the import's line, or adds one. Throws FileError if the cart cannot hold it.
void write_remembered(CartFile& cart, const RememberedImport& import);

// The import's line, without the hash.
std::string to_text(const ImportRequest& request);

}  // namespace mote
