#include "runtime/hosts/settings/toml_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>

#define TOML_ENABLE_WINDOWS_COMPAT 0
#include <toml++/toml.h>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

using Values = std::map<TomlPath, TomlValue>;

// The parser recurses once for each part of a name, and has no limit of its own for that.
void refuse_deep_names(const std::string& text) {
    constexpr ptrdiff_t most_dots = 200;
    int number = 1;
    for (const std::string_view line : split_at(text, '\n')) {
        if (std::ranges::count(line, '.') > most_dots && !trim(line).starts_with('#'))
            throw TomlError(number, "this line has too many dots");
        ++number;
    }
}

toml::table parse(const std::string& text) try {
    refuse_deep_names(text);
    return toml::parse(text);
} catch (const toml::parse_error& error) {
    throw TomlError(static_cast<int>(error.source().begin.line), std::string(error.description()));
}

TomlValue value_of(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* number = node.as_integer()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    const toml::array* list = node.as_array();
    if (list == nullptr) return {};
    std::vector<std::string> texts;
    for (const toml::node& each : *list) {
        if (!each.is_string()) return {};
        texts.push_back(each.as_string()->get());
    }
    return texts;
}

void add_entries(const toml::table& table, TomlPath& path, std::vector<TomlEntry>& entries) {
    for (const auto& [key, node] : table) {
        path.emplace_back(key.str());
        if (const toml::table* inner = node.as_table()) {
            add_entries(*inner, path, entries);
        } else {
            entries.push_back({path, value_of(node), static_cast<int>(key.source().begin.line)});
        }
        path.pop_back();
    }
}

Values values_in(const std::string& text) {
    Values values;
    for (TomlEntry& entry : read_toml(text)) values[entry.path] = std::move(entry.value);
    return values;
}

std::string toml_string(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string text_of(const TomlValue& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<int64_t>(&value)) return std::to_string(*number);
    if (const auto* text = std::get_if<std::string>(&value)) return toml_string(*text);
    auto texts = std::get<std::vector<std::string>>(value);
    std::ranges::transform(texts, texts.begin(), toml_string);
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

// Lines and columns count from 1, and a column is a character.
size_t offset_of(std::string_view text, toml::source_position position) {
    std::string_view rest = text;
    for (size_t line = 1; line < position.line; ++line)
        rest.remove_prefix(std::min(rest.size() - 1, rest.find('\n')) + 1);
    for (size_t column = 1; column < position.column && !rest.empty(); ++column) take_character(rest);
    return text.size() - rest.size();
}

// The ways to write the change, the neatest first. Not all of them give the values that are wanted.
std::vector<std::string> ways_to_change(const std::string& text, const TomlPath& path,
                                        const std::optional<TomlValue>& value) {
    const toml::table root = parse(text);
    std::vector<const toml::node*> nodes{&root};  // As far along the path as it exists.
    while (nodes.size() <= path.size() && nodes.back()->is_table()) {
        const toml::node* next = nodes.back()->as_table()->get(path[nodes.size() - 1]);
        if (next == nullptr) break;
        nodes.push_back(next);
    }

    std::vector<std::string> ways;
    const auto replace = [&](size_t start, size_t end, const std::string& with) {
        ways.push_back(std::string(text).replace(start, end - start, with));
    };
    const auto line_start = [&](toml::source_index line) { return offset_of(text, {line, 1}); };
    if (nodes.size() > path.size()) {
        const toml::source_region& place = nodes.back()->source();
        if (value) replace(offset_of(text, place.begin), offset_of(text, place.end), text_of(*value));
        if (value) return ways;
        const toml::table& table = *nodes[path.size() - 1]->as_table();
        const size_t end = line_start(place.end.line + 1);
        if (table.size() == 1 && table.source().begin.line + 1 == place.begin.line) {
            const size_t heading = line_start(place.begin.line - 1);
            if (text[heading] == '[') replace(heading - text.substr(0, heading).ends_with("\n\n"), end, "");
        }
        replace(line_start(place.begin.line), end, "");
        return ways;
    }
    if (!value) return {text};

    // It goes after the last value of a table that is there, with the rest of its path as a dotted name.
    const auto add_to_table = [&](size_t depth) {
        const toml::table* table = nodes[depth]->as_table();
        if (table == nullptr) return;
        const std::string entry =
            toml_name({path.begin() + static_cast<ptrdiff_t>(depth), path.end()}) + " = " + text_of(*value);
        toml::source_index last_line = depth == 0 ? 0 : table->source().begin.line;
        for (const auto& [key, node] : *table) {
            if (!node.is_table()) last_line = std::max(last_line, node.source().end.line);
        }
        replace(line_start(last_line + 1), line_start(last_line + 1), entry + "\n");
        const size_t inside = offset_of(text, table->source().begin) + 1;
        if (table->is_inline()) replace(inside, inside, " " + entry + (table->empty() ? " " : ","));
    };
    if (nodes.size() == path.size()) add_to_table(path.size() - 1);
    ways.push_back(fmt::format("{}\n[{}]\n{} = {}\n", text, toml_name({path.begin(), path.end() - 1}),
                               toml_name({path.back()}), text_of(*value)));
    for (size_t depth = nodes.size(); depth-- > 0;) add_to_table(depth);
    return ways;
}

}  // namespace

std::vector<TomlEntry> read_toml(const std::string& text) {
    std::vector<TomlEntry> entries;
    TomlPath path;
    add_entries(parse(text), path, entries);
    std::ranges::stable_sort(entries, {}, &TomlEntry::line);
    return entries;
}

std::string with_toml_value(const std::string& text, const TomlPath& path,
                            const std::optional<TomlValue>& value) {
    Values wanted = values_in(text);
    wanted.erase(path);
    if (value) wanted[path] = *value;
    for (const std::string& way :
         ways_to_change(text.empty() || text.ends_with('\n') ? text : text + "\n", path, value)) {
        try {
            if (values_in(way) == wanted) return way;
        } catch (const TomlError&) {
            continue;
        }
    }
    throw TomlError(0, toml_name(path) + " cannot be changed as it is written; give it a line of its own");
}

std::string toml_name(const TomlPath& path) {
    TomlPath parts = path;
    for (std::string& part : parts) {
        if (part.empty() ||
            part.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos)
            part = toml_string(part);
    }
    return fmt::format("{}", fmt::join(parts, "."));
}

}  // namespace mote
