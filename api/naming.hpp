// How builtins find an asset by its name. A cart may have thousands of assets, so a long search costs it CPU
// cycles, which keeps it from stalling the host.
#pragma once

#include "runtime/cart/names.hpp"
#include "runtime/script/call.hpp"

namespace mote {

constexpr int names_per_cycle = 32;

template <class Assets>
auto* look_up(const Call& call, Assets& assets, std::string_view name) {
    auto* found = find_named(assets, name);
    call.charge(static_cast<int>(found ? found - assets.data() : std::ssize(assets)) / names_per_cycle);
    return found;
}

// Raises the error for an unknown name. Its message took a search of `known` names for the nearest, and a
// cart could catch the error and repeat that for ever, so the search is charged for.
[[noreturn]] inline void refuse_unknown(const Call& call, const std::string& message, size_t known) {
    constexpr int cycles_per_name = 256;
    call.charge(cycles_per_name * static_cast<int>(known));
    throw ScriptError(message);
}

}  // namespace mote
