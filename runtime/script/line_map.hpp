// After a hot reload, a suspended call may still be in code whose file has since been edited. A line map says
// where that code's lines are now. It is a comment at the head of the old text, so a saved heap holds it too,
// and compiling the text applies it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mote {

// Lines are counted from 0, which is the first line of a compiled text.
class LineMap {
public:
    // `lines` has the new number of each line.
    explicit LineMap(std::span<const int> lines);

    // The map at the head of a text, if there is one, and the text without it.
    static std::optional<LineMap> heading(std::string_view text);
    static std::string_view after_heading(std::string_view text);

    int at(int line) const;
    std::string to_heading() const;

private:
    LineMap() = default;

    std::map<int, int> runs_;  // The first line of each run of lines that have moved together, then and now.
};

}  // namespace mote
