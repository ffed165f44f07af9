// Finding an asset by its name. A cart may have thousands, so long searches are charged for.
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

// The message offers the nearest of `known` names. A cart can catch the error and ask again.
[[noreturn]] inline void refuse_unknown(const Call& call, const std::string& message, size_t known) {
    constexpr int cycles_per_name = 256;
    call.charge(cycles_per_name * static_cast<int>(known));
    throw ScriptError(message);
}

}  // namespace mote
