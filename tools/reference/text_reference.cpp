// The reference as a terminal shows it.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/base/text.hpp"
#include "tools/reference/reference.hpp"

namespace mote {
namespace {

using Row = std::vector<std::string>;

constexpr std::string_view escaped_bar = "\x01";

Row cells_of(std::string_view line) {
    const std::string text = replace_all(line.substr(1, line.size() - 2), "\\|", escaped_bar);
    Row cells;
    for (const std::string_view cell : split_at(text, '|'))
        cells.push_back(replace_all(trim(cell), escaped_bar, "|"));
    return cells;
}

std::string in_columns(const std::vector<Row>& rows) {
    std::vector<size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const Row& row : rows) {
        std::string line;
        for (size_t i = 0; i < row.size(); ++i) line += fmt::format("  {:{}}", row[i], widths[i] + 1);
        text.append(trim_end(line)).append("\n");
    }
    return text;
}

std::string without_markup(std::string_view markdown) {
    std::string text;
    std::vector<Row> table;
    for (const std::string_view marked : split_at(markdown, '\n')) {
        if (marked.starts_with("```") || marked.starts_with("|---")) continue;
        const std::string line = replace_all(marked, "`", "");
        if (line.starts_with('|')) {
            table.push_back(cells_of(line));
        } else {
            text += in_columns(std::exchange(table, {})) + line + "\n";
        }
    }
    return text;
}

std::string text_of(const Form& form) {
    return fmt::format("{}{}\n    {}\n", form.heading(), form.is_mote_only ? "   (Mote carts only)" : "",
                       replace_all(form.doc, "`", ""));
}

std::string text_of(const Topic& topic) {
    std::string text = fmt::format("== {} ==\n{}", topic.title, without_markup(topic.notes));
    for (const Form& form : topic.forms) text += text_of(form);
    return topic.forms.empty() ? text : text + "\n";
}

// A topic can be asked for by its title, by a word of that, or by the library that it holds.
std::vector<std::string> names_for(const Topic& topic) {
    const std::string title = lower_case(topic.title);
    std::vector<std::string> names{title};
    for (const std::string_view word : split_at(title, ' ')) {
        if (word != "the" && word != "and") names.push_back(replace_all(word, "'s", ""));
    }
    for (const Form& form : topic.forms) {
        if (const size_t dot = form.name.find('.'); dot != std::string::npos)
            names.push_back(form.name.substr(0, dot));
    }
    return names;
}

std::string call_in(const Topic& topic, const std::string& name) {
    std::string text;
    for (const Form& form : topic.forms) {
        if (lower_case(form.name) == name) text += text_of(form);
    }
    if (text.empty()) return text;
    return topic.forms.size() == 1 ? text_of(topic)
                                   : text + fmt::format("See: mote api \"{}\"\n\n", topic.title);
}

std::string topic_named(const Topic& topic, const std::string& name) {
    return name.empty() || std::ranges::count(names_for(topic), name) > 0 ? text_of(topic) : "";
}

// For callbacks, which are not builtins.
std::string topic_that_shows(const Topic& topic, const std::string& name) {
    return topic.notes.find("`" + name + "()`") != std::string::npos ? text_of(topic) : "";
}

}  // namespace

std::optional<std::string> text_reference(const std::string& name) {
    const std::vector<Topic> all = topics();
    for (const auto search : {call_in, topic_named, topic_that_shows}) {
        std::string text;
        for (const Topic& topic : all) text += search(topic, lower_case(name));
        if (!text.empty()) return text.substr(0, text.size() - 1);
    }
    return std::nullopt;
}

std::vector<std::string> reference_names() {
    std::vector<std::string> names;
    for (const Topic& topic : topics()) {
        for (const Form& form : topic.forms) names.push_back(form.name);
        std::ranges::copy(names_for(topic), std::back_inserter(names));
    }
    return names;
}

}  // namespace mote
