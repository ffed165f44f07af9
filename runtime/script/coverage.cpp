#include "runtime/script/coverage.hpp"

#include <algorithm>

namespace mote {

uint32_t* Coverage::counters_for(std::span<const int> lines, std::span<const uint32_t> code) {
    const auto [entry, is_new] =
        known_.try_emplace({{lines.begin(), lines.end()}, {code.begin(), code.end()}}, functions_.size());
    if (is_new) functions_.push_back({entry->first.first, std::vector<uint32_t>(lines.size())});
    return functions_[entry->second].hits.data();
}

std::map<int, uint32_t> Coverage::by_line() const {
    std::map<int, uint32_t> totals;
    for (const auto& [lines, hits] : functions_) {
        for (size_t i = 0; i < lines.size(); ++i) {
            if (lines[i] > 0) totals[lines[i]] = std::max(totals[lines[i]], hits[i]);
        }
    }
    return totals;
}

}  // namespace mote
