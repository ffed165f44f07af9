#include "tools/language_server/descriptions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/text.hpp"

namespace mote::lsp {
namespace {

std::string escaped_for_markdown(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("\\`*_[]<>#|~&!$-+=").find(c) != nowhere) escaped += '\\';
        escaped += c == '\n' ? "  \n" : std::string(1, c);
    }
    return escaped;
}

// The comment lines that come just before the line that starts at `start`.
std::string comment_above(std::string_view text, size_t start) {
    constexpr int most_lines = 20;
    std::string comment;
    for (int lines = 0; start > 0 && lines < most_lines; ++lines) {
        const size_t end = start - 1;
        start = text.substr(0, end).rfind('\n') + 1;
        std::string_view line = trim(text.substr(start, end - start));
        if ((!line.starts_with("--") && !line.starts_with("//")) || line == "-->8") break;
        line.remove_prefix(std::min(line.find_first_not_of("-/"), line.size()));
        comment.insert(0, std::string(trim(line)) + (comment.empty() ? "" : "\n"));
    }
    return comment;
}

// A minified cart is one long line, so only what is near the name is shown.
std::string part_of_line(std::string_view text, size_t line_start, size_t name_start) {
    constexpr size_t most_characters = 120;
    std::string_view rest =
        text.substr(name_start - line_start > most_characters / 2 ? name_start : line_start);
    rest = trim(rest.substr(0, rest.find('\n')));
    std::string shown;
    for (size_t count = 0; !rest.empty() && count < most_characters; ++count)
        shown += take_character(rest).text;
    return rest.empty() ? shown : shown + " ...";
}

}  // namespace

Json markup_of(const Description& description, bool as_markdown) {
    std::vector<std::string> parts{description.code, description.markdown, description.comment};
    if (as_markdown) {
        std::string fence = "```";
        while (description.code.find(fence) != nowhere) fence += fence;
        if (!parts[0].empty())
            parts[0] = fmt::format("{0}{1}\n{2}\n{0}", fence, description.language, parts[0]);
        parts[2] = escaped_for_markdown(parts[2]);
    }
    std::erase(parts, "");
    return {{"kind", as_markdown ? "markdown" : "plaintext"},
            {"value", fmt::format("{}", fmt::join(parts, "\n\n"))}};
}

Description describe_builtin(std::span<const Form> forms) {
    std::vector<std::string> headings, docs;
    for (const Form& form : forms) {
        headings.push_back(form.number ? form.name + " = " + to_text(*form.number) : form.heading());
        if (std::ranges::count(docs, form.doc) == 0) docs.push_back(form.doc);
    }
    return {.code = fmt::format("{}", fmt::join(headings, "\n")),
            .markdown = fmt::format("{}", fmt::join(docs, "\n\n"))};
}

std::string parameters_of(const Unit& unit, const Syntax::Function& function) {
    const LexedText& code = unit.code();
    std::string text;
    for (size_t index = code.index_at(function.parameters.start);
         index < code.count() && code.span(index).end <= function.parameters.end; ++index)
        text.append(code.token(index)).append(code.token(index) == "," ? " " : "");
    return text.empty() ? "()" : text;
}

std::string full_name(const Unit& unit, const Unit::Mention& mention) {
    const LexedText& code = unit.code();
    std::string name = mention.name;
    for (size_t index = code.index_at(mention.span.start);
         code.is_after_dot(index) && is_name(code.token(index - 2)); index -= 2)
        name.insert(0, std::string(code.token(index - 2)).append(code.token(index - 1)));
    return name;
}

Description describe_definition(const Unit& unit, const Unit::Mention& mention) {
    const std::string_view text = unit.code().text();
    const size_t line_start = text.substr(0, mention.span.start).rfind('\n') + 1;
    if (mention.local != nullptr && mention.local->is_parameter)
        return {.code = mention.name, .markdown = "A parameter."};
    Description description{.comment = comment_above(text, line_start)};
    description.code = mention.function == nullptr
                           ? part_of_line(text, line_start, mention.span.start)
                           : fmt::format("{}function {}{}", mention.local != nullptr ? "local " : "",
                                         full_name(unit, mention), parameters_of(unit, *mention.function));
    return description;
}

}  // namespace mote::lsp
