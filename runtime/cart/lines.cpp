#include "runtime/cart/lines.hpp"

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"

namespace mote {

bool Line::is_blank() const {
    return trim(text).empty();
}

bool Line::is_comment() const {
    return trim(text).starts_with("--");
}

std::vector<std::string_view> Line::words() const {
    std::vector<std::string_view> found;
    size_t count = 0;
    for (std::string_view rest = trim(text); !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(blanks));
        if (limit::line_words.allows(++count)) found.push_back(word);
        rest = trim(rest.substr(word.size()));
    }
    check(text, limit::line_words, count);
    return found;
}

void Line::fail(std::string_view part, const std::string& cause) const {
    int column = 1;
    for (std::string_view before = text.substr(0, part.data() - text.data()); !before.empty(); ++column)
        take_character(before);
    throw CartError(CartError::Kind::mistake, std::string(file), number, column, cause);
}

void Line::check(std::string_view part, const Limit& limit, size_t amount) const {
    if (!limit.allows(amount)) fail(part, limit.excess(amount));
}

std::vector<Line> split_lines(std::string_view file, std::string_view text) {
    const char separator = line_end_of(text).back();
    const size_t count = std::count(text.begin(), text.end(), separator);
    if (!limit::file_lines.allows(count)) throw CartError::unreadable(file, limit::file_lines.excess(count));

    std::vector<Line> lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find(separator));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back({file, static_cast<int>(lines.size()) + 1, line});
    }
    return lines;
}

std::string join_lines(Lines lines) {
    std::string text;
    for (const Line& line : lines) text.append(&line == lines.data() ? "" : "\n").append(line.text);
    return text;
}

std::string guard_returns(std::string_view text) {
    return replace_all(text, "\r\n", "\r\r\n");
}

}  // namespace mote
