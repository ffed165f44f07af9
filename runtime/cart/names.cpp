#include "runtime/cart/names.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <numeric>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

// A cart can ask for a name of any length, so only the start is compared.
constexpr size_t most_compared = 48;
constexpr size_t most_listed = 8;

// An edit adds, drops or changes a letter, or swaps two neighbours.
int edit_distance(std::string_view one, std::string_view other) {
    const std::string a = lower_case(one.substr(0, most_compared));
    const std::string b = lower_case(other.substr(0, most_compared));
    std::array<std::array<int, most_compared + 1>, most_compared + 1> edits{};
    for (size_t i = 0; i <= most_compared; ++i) edits[i][0] = edits[0][i] = static_cast<int>(i);
    for (size_t i = 1; i <= a.size(); ++i) {
        for (size_t j = 1; j <= b.size(); ++j) {
            const int change = a[i - 1] == b[j - 1] ? 0 : 1;
            edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a.size()][b.size()];
}

// Whether one name could be a typo for the other: it differs little, or is its start, as "hero" is of
// "hero_run".
bool is_near(std::string_view one, std::string_view other) {
    if (one.size() > other.size()) std::swap(one, other);
    if (one.size() >= 3 && other.starts_with(one)) return true;
    return edit_distance(one, other) <=
           std::max<int>(1, static_cast<int>(std::min(other.size(), most_compared)) / 3);
}

}  // namespace

bool is_valid_name(std::string_view name) {
    return !name.empty() && !digit_value(name[0], 10) &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string_view::npos;
}

std::string valid_name(std::string_view text) {
    constexpr size_t longest = 100;  // Leaves room for a suffix.
    std::string name;
    for (const char c : lower_case(text.substr(0, longest))) {
        if (is_valid_name(std::string{'_', c})) {
            name += c;
        } else if (!name.ends_with('_')) {
            name += '_';
        }
    }
    return is_valid_name(name) ? name : std::string(1, '_').append(name);
}

bool is_lost_as_name(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; }) &&
           std::ranges::none_of(lower_case(text), [](char c) { return c >= 'a' && c <= 'z'; });
}

std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& candidates) {
    std::optional<std::string> nearest;
    int fewest = INT_MAX;
    for (const std::string& candidate : candidates) {
        if (const int edits = edit_distance(name, candidate); edits < fewest) {
            fewest = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

NameIndex::NameIndex(std::vector<std::string> names) : names_(std::move(names)), sorted_(names_.size()) {
    std::iota(sorted_.begin(), sorted_.end(), 0);
    std::sort(sorted_.begin(), sorted_.end(), [&](int a, int b) { return names_[a] < names_[b]; });
}

std::optional<int> NameIndex::find(std::string_view name) const {
    const auto found =
        std::partition_point(sorted_.begin(), sorted_.end(), [&](int i) { return names_[i] < name; });
    if (found == sorted_.end() || names_[*found] != name) return std::nullopt;
    return *found;
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates) {
    const std::optional<std::string> nearest = nearest_name(name, candidates);
    if (!nearest) return "";
    if (is_near(name, *nearest)) return "; did you mean " + quote(*nearest) + "?";

    std::vector<std::string_view> others;
    for (const std::string& candidate : candidates) {
        if (candidate == *nearest || std::ranges::count(others, candidate) > 0) continue;
        others.push_back(candidate);
        if (others.size() == most_listed) return "; none is close, but the nearest is " + quote(*nearest);
    }
    std::string list = (others.empty() ? "; there is only " : "; there are ") + quote(*nearest);
    for (size_t i = 0; i < others.size(); ++i)
        list += (i + 1 < others.size() ? ", " : " and ") + quote(others[i]);
    return list;
}

}  // namespace mote
