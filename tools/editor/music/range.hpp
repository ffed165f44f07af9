// A run of notes, channels or patterns, and the cursor that selects one.
#pragma once

#include <algorithm>
#include <optional>

namespace mote::editor {

struct Range {
    int from = 0;
    int to = 0;  // Exclusive.

    static constexpr Range only(int index) { return {index, index + 1}; }

    constexpr int size() const { return to - from; }
    constexpr bool contains(int index) const { return index >= from && index < to; }
    constexpr Range within(int count) const { return {std::min(from, count), std::min(to, count)}; }

    bool operator==(const Range&) const = default;
};

// A selection runs from the anchor to the cursor. With no anchor, it is just what the cursor is on.
struct Caret {
    int at = 0;
    std::optional<int> anchor;

    Range range() const { return {std::min(at, anchor.value_or(at)), std::max(at, anchor.value_or(at)) + 1}; }
    void move_to(int index, bool selects = false) {
        anchor = selects ? std::optional(anchor.value_or(at)) : std::nullopt;
        at = index;
    }
    // The cursor goes to the start, which is where a paste goes.
    void select(Range range) { *this = {range.from, range.to - 1}; }
    void keep_below(int count) {
        at = std::clamp(at, 0, count - 1);
        if (anchor) anchor = std::min(*anchor, count - 1);
    }
};

}  // namespace mote::editor
