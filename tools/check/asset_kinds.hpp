// Which arguments of the builtins name an asset, and what each of them may name.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/cart/names.hpp"
#include "runtime/machine/assets.hpp"

namespace mote {

struct AssetKind {
    std::string_view noun;
    std::vector<std::pair<std::string, int>> arguments;  // A callee, and a position from 0.
    NameIndex assets;
};

std::vector<AssetKind> asset_kinds_in(const Assets& assets);

// Null if that argument names no asset.
const AssetKind* kind_of_argument(std::span<const AssetKind> kinds, const std::string& callee, int position);

}  // namespace mote
