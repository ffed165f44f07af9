// The names of assets, and help with misspelt ones.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

// Whether a name matches [a-z_][a-z0-9_]*.
bool is_valid_name(std::string_view name);

// Any text as a valid name: "2 Big-Bats" gives "_2_big_bats".
std::string valid_name(std::string_view text);

// Whether the text has characters beyond ASCII and no letter from a to z, as a Russian word does. valid_name
// would turn all such texts into much the same name.
bool is_lost_as_name(std::string_view text);

// The candidate that takes the fewest edits to reach, or the first of several. Letter case is ignored.
// Empty only when there are no candidates.
std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& candidates);

// The end of a message, which offers the nearest name: "; did you mean 'x'?" for a near miss, or else
// "; there are 'x', 'y' and 'z'" if they are few. Empty when there are no candidates.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates);

// A list of names that keeps its order, with a sorted index for finding a name's position quickly.
class NameIndex {
public:
    explicit NameIndex(std::vector<std::string> names);

    const std::vector<std::string>& names() const { return names_; }
    std::optional<int> find(std::string_view name) const;

private:
    std::vector<std::string> names_;
    std::vector<int> sorted_;
};

// The asset of that name in a list, or null.
template <class Assets>
auto* find_named(Assets& assets, std::string_view name) {
    const auto found = std::ranges::find_if(assets, [&](const auto& asset) { return asset.name == name; });
    return found == assets.end() ? nullptr : &*found;
}

template <typename Asset>
std::optional<int> index_of(const std::vector<Asset>& assets, std::string_view name) {
    const Asset* found = find_named(assets, name);
    return found ? std::optional(static_cast<int>(found - assets.data())) : std::nullopt;
}

// The names of a list of assets.
template <typename Asset>
std::vector<std::string> names_of(const std::vector<Asset>& assets) {
    std::vector<std::string> names;
    names.reserve(assets.size());
    for (const Asset& asset : assets) names.push_back(asset.name);
    return names;
}

}  // namespace mote
