#include "tools/editor/music/patterns.hpp"

#include <span>
#include <utility>

namespace mote::editor {

bool is_silent(const PatternData& pattern) {
    return pattern.sounds == PatternData{}.sounds;
}

int start_of_piece(const Patterns& patterns, int index) {
    const auto ends_piece = [](const PatternData& each) {
        return each.stop || each.loop_back || is_silent(each);
    };
    while (index > 0 && !ends_piece(patterns[index - 1])) --index;
    return index;
}

void insert_patterns(Patterns& patterns, int at, const Patterns& added) {
    patterns.insert(patterns.begin() + at, added.begin(), added.end());
    if (at == 0) return;
    PatternData &before = patterns[at - 1], &last = patterns[at + added.size() - 1];
    last.loop_back = std::exchange(before.loop_back, false);
    last.stop = std::exchange(before.stop, false);
}

void remove_patterns(Patterns& patterns, Range range) {
    bool has_open_loop = false, has_ended = range.from == 0;
    for (const PatternData& gone : std::span(patterns).subspan(range.from, range.size())) {
        has_open_loop |= gone.loop_start;
        // Only the first end among them can be that of the patterns before.
        if (!has_ended) {
            PatternData& before = patterns[range.from - 1];
            before.stop |= gone.stop && !before.loop_back && !is_silent(before);
            before.loop_back |= gone.loop_back && !has_open_loop;
        }
        has_ended |= gone.loop_back || gone.stop;
        has_open_loop &= !gone.loop_back;
    }
    if (has_open_loop && range.to < std::ssize(patterns)) patterns[range.to].loop_start = true;
    patterns.erase(patterns.begin() + range.from, patterns.begin() + range.to);
    if (patterns.empty()) patterns.emplace_back();
}

bool move_patterns(Patterns& patterns, Range range, int step) {
    if (range.from + step < 0 || range.to + step > std::ssize(patterns)) return false;
    for (int i = 0; i < range.size(); ++i) {
        const int index = step < 0 ? range.from + i : range.to - 1 - i;
        std::swap(patterns[index].sounds, patterns[index + step].sounds);
    }
    return true;
}

void LoopMarker::mark(Patterns& patterns, int index, LoopEnd which) {
    const bool is_start = which == LoopEnd::start;
    const bool is_second = completes(patterns, which);
    const bool is_cleared = !is_second && (is_start ? patterns[index].loop_start : patterns[index].loop_back);
    const auto found =
        std::ranges::find(patterns, true, is_start ? &PatternData::loop_back : &PatternData::loop_start);
    const int count = static_cast<int>(patterns.size());
    const int other = is_second                 ? first_->index
                      : found != patterns.end() ? static_cast<int>(found - patterns.begin())
                      : is_start                ? count - 1
                                                : 0;
    const int start = is_start ? index : std::min(index, other),
              end = is_start ? std::max(index, other) : index;
    for (int i = 0; i < count; ++i) {
        patterns[i].loop_start = !is_cleared && i == start;
        patterns[i].loop_back = !is_cleared && i == end;
    }
    first_ = is_second ? std::nullopt : std::optional(Mark{index, which, patterns});
}

void LoopMarker::toggle(Patterns& patterns, int index, LoopEnd which) {
    const bool is_second = completes(patterns, which);
    bool& is_marked = which == LoopEnd::start ? patterns[index].loop_start : patterns[index].loop_back;
    is_marked = is_second || !is_marked;
    first_ = is_second || !is_marked ? std::nullopt : std::optional(Mark{index, which, patterns});
}

bool LoopMarker::completes(const Patterns& patterns, LoopEnd which) const {
    return first_ && first_->which != which && first_->result == patterns;
}

}  // namespace mote::editor
