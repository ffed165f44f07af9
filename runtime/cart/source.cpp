#include "runtime/cart/source.hpp"

#include <algorithm>
#include <utility>

#include "runtime/cart/source_lines.hpp"

namespace mote {
namespace {

Place place_among(const std::vector<Source::LineRange>& ranges, int line) {
    const auto next = std::ranges::upper_bound(ranges, line, {}, &Source::LineRange::first_line);
    if (next == ranges.begin()) return {"", line};
    const auto& [first_line, origin] = *(next - 1);
    return {origin.file, origin.line + line - first_line};
}

}  // namespace

int Source::line_count() const {
    int count = 1;
    for (size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1)) ++count;
    return count;
}

Place Source::place_of(int line) const {
    return place_among(line_ranges, std::clamp(line, 1, line_count()));
}

std::string Source::line_text(int line) const {
    return std::string(SourceLines(*this).text_of(line));
}

SourceLines::SourceLines(Source source) : source_(std::move(source)) {
    for (size_t end; (end = source_.text.find('\n', starts_.back())) != std::string::npos;)
        starts_.push_back(end + 1);
}

Place SourceLines::place_of(int line) const {
    return place_among(source_.line_ranges, std::clamp(line, 1, count()));
}

std::string_view SourceLines::text_of(int line) const {
    const std::string_view rest =
        std::string_view(source_.text).substr(starts_[std::clamp(line, 1, count()) - 1]);
    return rest.substr(0, rest.find('\n'));
}

}  // namespace mote
