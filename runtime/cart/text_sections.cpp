// Code and meta sections, whose lines are taken as they are.
#include <fmt/format.h>

#include "runtime/cart/options.hpp"
#include "runtime/cart/pasted.hpp"
#include "runtime/cart/sections.hpp"

namespace mote {
namespace {

bool looks_like_opener(std::string_view line) {
    return line.find('=') != line.npos && is_opener(tidy_text(line));
}

bool is_opener_or_comment(std::string_view line) {
    return looks_like_opener(line) || Line{.text = line}.is_comment();
}

// One blank line at the end only sets the section apart from the next.
std::vector<Line> read_text(Lines body, LineTest is_special) {
    std::vector<Line> lines;
    for (const Line& line : body)
        if (!is_special(line.text)) lines.push_back({.text = unescape_line(line.text, is_special)});
    if (!lines.empty() && lines.back().is_blank()) lines.pop_back();
    return lines;
}

std::string write_text(const std::vector<std::string>& lines, LineTest is_special) {
    std::string text;
    for (const std::string& line : lines) text.append(escape_line(line, is_special)).append("\n");
    if (!lines.empty() && trim(lines.back()).empty()) text += '\n';
    return guard_returns(text);
}

}  // namespace

std::string read_code(const Section& section) {
    const Options none(section, {});
    return join_lines(read_text(section.body, looks_like_opener));
}

std::string write_code(std::string_view code) {
    const std::vector<std::string_view> lines = split_at(code, '\n');
    return "== code ==\n" + write_text({lines.begin(), lines.end()}, looks_like_opener);
}

Meta read_meta(const Section& section) {
    Meta meta{section.name};
    for (const Line& line : read_text(section.body, is_opener_or_comment)) meta.lines.emplace_back(line.text);
    return meta;
}

std::string write_meta(const Meta& meta) {
    return fmt::format("== meta {} ==\n{}", meta.name, write_text(meta.lines, is_opener_or_comment));
}

}  // namespace mote
