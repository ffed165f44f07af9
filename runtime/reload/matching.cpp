#include "runtime/reload/matching.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "runtime/base/text.hpp"

namespace mote::reload {
namespace {

// Things of both versions, by their numbers, that have not been matched yet.
struct Unmatched {
    std::vector<int> old;
    std::vector<int> now;
};

class FunctionMatcher {
public:
    FunctionMatcher(const Outline& old, const Outline& now)
        : old_(old.functions), now_(now.functions), match_(old_.size(), none), is_taken_(now_.size()) {
        pair(0, 0);
        // An outer function is numbered before those inside it.
        for (size_t number = 0; number < old_.size(); ++number) {
            if (match_[number] != none) match_inner({old_[number].inner, now_[match_[number]].inner});
        }
    }

    const std::vector<int>& match() const { return match_; }

private:
    void pair(int old, int now) {
        match_[old] = now;
        is_taken_[now] = true;
    }

    void drop_matched(Unmatched& left) const {
        std::erase_if(left.old, [&](int number) { return match_[number] != none; });
        std::erase_if(left.now, [&](int number) -> bool { return is_taken_[number]; });
    }

    template <class Key>
    std::map<Key, Unmatched> grouped(const Unmatched& all, Key Outline::Function::* key) const {
        std::map<Key, Unmatched> groups;
        for (const int number : all.old) groups[old_[number].*key].old.push_back(number);
        for (const int number : all.now) groups[now_[number].*key].now.push_back(number);
        return groups;
    }

    void match_inner(Unmatched all) {
        for (auto& [name, namesakes] : grouped(all, &Outline::Function::name)) match_namesakes(namesakes);
        // What is left has been renamed, moved, added or removed.
        drop_matched(all);
        match_unchanged(all);
        constexpr double much_alike = 0.7;
        match_by_likeness(all, much_alike);
    }

    void match_namesakes(Unmatched& left) {
        const auto pair_while_same = [&](auto old, const auto& old_end, auto now, const auto& now_end) {
            for (; old != old_end && now != now_end && old_[*old].meaning == now_[*now].meaning; ++old, ++now)
                pair(*old, *now);
            drop_matched(left);
        };
        pair_while_same(left.old.begin(), left.old.end(), left.now.begin(), left.now.end());
        pair_while_same(left.old.rbegin(), left.old.rend(), left.now.rbegin(), left.now.rend());
        match_unchanged(left);
        if (left.old.size() != left.now.size()) return match_by_likeness(left, 0);
        for (size_t i = 0; i < left.old.size(); ++i) pair(left.old[i], left.now[i]);
    }

    void match_unchanged(Unmatched& left) {
        for (const auto& [meaning, same] : grouped(left, &Outline::Function::meaning)) {
            if (same.old.size() == 1 && same.now.size() == 1) pair(same.old[0], same.now[0]);
        }
        drop_matched(left);
    }

    // The share of their instructions that two functions have in common.
    static double likeness(std::vector<uint64_t> one, std::vector<uint64_t> other) {
        std::ranges::sort(one);
        std::ranges::sort(other);
        std::vector<uint64_t> common;
        std::ranges::set_intersection(one, other, std::back_inserter(common));
        return 2.0 * static_cast<double>(common.size()) / static_cast<double>(one.size() + other.size());
    }

    void match_by_likeness(const Unmatched& left, double least) {
        constexpr size_t most_pairs = 10'000;  // More than that is no edit, but another program.
        if (left.old.size() * left.now.size() > most_pairs) return;
        std::vector<std::tuple<double, int, int>> pairs;
        for (const int old : left.old) {
            for (const int now : left.now)
                pairs.emplace_back(-likeness(old_[old].meanings, now_[now].meanings), old, now);
        }
        std::ranges::sort(pairs);
        for (const auto& [unlikeness, old, now] : pairs) {
            if (-unlikeness >= least && match_[old] == none && !is_taken_[now]) pair(old, now);
        }
    }

    const std::vector<Outline::Function>& old_;
    const std::vector<Outline::Function>& now_;
    std::vector<int> match_;
    std::vector<bool> is_taken_;
};

// Locals go by name. If a name is declared more or less often than it was, the functions that use each
// declaration tell them apart.
std::vector<int> match_locals(const Outline& old, const Outline& now, const std::vector<int>& functions) {
    const auto &old_locals = old.top_level().locals, &new_locals = now.top_level().locals;
    const auto key_of = [](const Outline::Local& local) {
        return std::tuple(local.name, local.is_hidden, local.is_in_loop);
    };
    std::map<std::tuple<std::string, bool, bool>, Unmatched> groups;
    for (int i = 0; i < std::ssize(old_locals); ++i) groups[key_of(old_locals[i])].old.push_back(i);
    for (int i = 0; i < std::ssize(new_locals); ++i) groups[key_of(new_locals[i])].now.push_back(i);

    std::vector<int> match(old_locals.size(), none);
    std::vector<bool> is_taken(new_locals.size());
    const auto pair = [&](int was, int is) {
        if (match[was] != none || is_taken[is] || key_of(old_locals[was]) != key_of(new_locals[is])) return;
        match[was] = is;
        is_taken[is] = true;
    };
    for (const auto& [key, group] : groups) {
        if (group.old.size() != group.now.size()) continue;
        for (size_t i = 0; i < group.old.size(); ++i) pair(group.old[i], group.now[i]);
    }
    for (size_t number = 0; number < functions.size(); ++number) {
        if (functions[number] == none) continue;
        for (const Outline::Upvalue& was : old.functions[number].upvalues) {
            for (const Outline::Upvalue& is : now.functions[functions[number]].upvalues) {
                if (was.owner == 0 && is.owner == 0) pair(was.local, is.local);
            }
        }
    }
    return match;
}

// The longest chain of pairs that rises in its second numbers, as the whole list does in its first.
std::vector<std::pair<int, int>> longest_rising(const std::vector<std::pair<int, int>>& pairs) {
    std::vector<int> ends;  // Of the best chain of each length.
    std::vector<int> before(pairs.size(), none);
    for (int i = 0; i < std::ssize(pairs); ++i) {
        const auto end =
            std::ranges::lower_bound(ends, pairs[i].second, {}, [&](int at) { return pairs[at].second; });
        if (end != ends.begin()) before[i] = *(end - 1);
        if (end == ends.end()) {
            ends.push_back(i);
        } else {
            *end = i;
        }
    }
    std::vector<std::pair<int, int>> chain;
    for (int i = ends.empty() ? none : ends.back(); i != none; i = before[i]) chain.push_back(pairs[i]);
    std::ranges::reverse(chain);
    return chain;
}

std::vector<std::string_view> trimmed_lines(std::string_view text) {
    std::vector<std::string_view> lines = split_at(text, '\n');
    for (std::string_view& line : lines) line = trim(line);
    return lines;
}

}  // namespace

Match match_of(const Outline& old, const Outline& now) {
    Match match{FunctionMatcher(old, now).match()};
    match.top_level_locals = match_locals(old, now, match.functions);
    return match;
}

// A line that each text has just once is known wherever it has gone. Those that have kept their order mark
// out gaps, whose lines are matched from both ends.
std::vector<int> line_moves(std::string_view old, std::string_view now) {
    const std::vector<std::string_view> old_lines = trimmed_lines(old), new_lines = trimmed_lines(now);
    const auto old_count = static_cast<int>(old_lines.size()), new_count = static_cast<int>(new_lines.size());
    std::map<std::string_view, Unmatched> places;
    for (int line = 0; line < old_count; ++line) places[old_lines[line]].old.push_back(line);
    for (int line = 0; line < new_count; ++line) places[new_lines[line]].now.push_back(line);
    std::vector<std::pair<int, int>> unique;
    for (const std::string_view line : old_lines) {
        const Unmatched& place = places[line];
        if (place.old.size() == 1 && place.now.size() == 1) unique.emplace_back(place.old[0], place.now[0]);
    }

    std::vector<int> moves(old_count, none);
    for (const auto& [was, is] : unique) moves[was] = is;
    auto marks = longest_rising(unique);
    marks.emplace_back(old_count, new_count);
    const auto spread = [&](int was, int is, int step) {
        for (was += step, is += step; was >= 0 && was < old_count && is >= 0 && is < new_count &&
                                      moves[was] == none && old_lines[was] == new_lines[is];
             was += step, is += step)
            moves[was] = is;
    };
    for (const auto& [was, is] : unique) spread(was, is, 1);
    for (const auto& [was, is] : unique) spread(was, is, -1);
    spread(old_count, new_count, -1);

    int next = 0;
    auto mark = marks.begin();
    for (int line = 0; line < old_count; ++line) {
        while (mark->first < line) ++mark;
        if (moves[line] == none) moves[line] = std::clamp(std::min(next, mark->second), 0, new_count - 1);
        next = moves[line] + 1;
    }
    return moves;
}

}  // namespace mote::reload
