#include "runtime/script/line_map.hpp"

#include <algorithm>
#include <iterator>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

constexpr std::string_view heading_start = "--[[mote:lines ";
constexpr std::string_view heading_end = "]]";
constexpr int last_mapped_line = 1 << 26;  // A state may be forged, and its lines must not overflow.

}  // namespace

LineMap::LineMap(std::span<const int> lines) {
    for (int line = 0; line < std::ssize(lines); ++line) {
        if (at(line) != lines[line]) runs_[line] = lines[line];
    }
}

std::optional<LineMap> LineMap::heading(std::string_view text) {
    if (!text.starts_with(heading_start)) return std::nullopt;
    std::string_view rest = text.substr(0, text.find(heading_end)).substr(heading_start.size());
    const auto take_number = [&](char end) {
        const size_t size = std::min(rest.find(end), rest.size());
        const auto number = parse_count(rest.substr(0, size));
        rest.remove_prefix(std::min(size + 1, rest.size()));
        return static_cast<int>(std::min<int64_t>(number.value_or(0), last_mapped_line));
    };
    LineMap map;
    while (!rest.empty()) {
        const int then = take_number('=');
        map.runs_[then] = take_number(' ');
    }
    return map;
}

std::string_view LineMap::after_heading(std::string_view text) {
    const size_t end = text.starts_with(heading_start) ? text.find(heading_end) : std::string_view::npos;
    return end == std::string_view::npos ? text : text.substr(end + heading_end.size());
}

int LineMap::at(int line) const {
    const auto next = runs_.upper_bound(line);
    return next == runs_.begin() ? line : std::prev(next)->second + line - std::prev(next)->first;
}

std::string LineMap::to_heading() const {
    std::string text(heading_start);
    for (const auto& [then, now] : runs_)
        text.append(std::to_string(then)).append("=").append(std::to_string(now)).append(" ");
    return text.append(heading_end);
}

}  // namespace mote
