// The calls that carts see.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/console/console.hpp"

namespace mote {

struct Family {
    std::string_view title;  // Families of one title share a part of the reference.
    std::span<const Builtin> builtins;
    Dialect dialect = Dialect::pico8;  // Mote carts see every family; PICO-8 carts, only their own.
    bool needs_console = true;         // If not, tests have it too.
    std::string_view notes;  // Markdown for the reference: what the builtins' own lines cannot hold.
};

// A later builtin replaces an earlier one of the same name.
const std::vector<Family>& families();

const Builtins& builtins();

}  // namespace mote
