// The builtins: the functions that carts can call. They are grouped in families by subject, and the console,
// `mote check` and the API reference all read the same list.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/console/console.hpp"

namespace mote {

struct Family {
    std::string_view title;  // Families of one title share a part of the reference.
    std::span<const Builtin> builtins;
    std::span<const Builtin* const> made;  // The functions that those make, such as iterators.
    Dialect dialect = Dialect::pico8;  // Mote carts see every family, and PICO-8 carts only the pico8 ones.
    bool needs_console = true;         // If false, test scripts have these builtins too.
    std::string_view notes;  // Markdown for the reference: what the builtins' own lines cannot hold.
};

// A later builtin replaces an earlier one of the same name.
const std::vector<Family>& families();

const Builtins& builtins();

}  // namespace mote
