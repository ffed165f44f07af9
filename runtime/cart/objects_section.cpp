// The objects section of a .cart. Each line is an object, as words of `key=value`:
//
//     class=door name=exit x=112 y=56 w=8 h=16 to="deep cave" locked=true
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/cart/revision.hpp"
#include "runtime/cart/sections.hpp"

namespace mote {
namespace {

using Property = MapObject::Property;

constexpr std::string_view object_fields[] = {"class", "name", "x", "y", "w", "h"};
constexpr std::pair<std::string_view, Fixed MapObject::*> box_fields[] = {
    {"x", &MapObject::x}, {"y", &MapObject::y}, {"w", &MapObject::w}, {"h", &MapObject::h}};

// A backslash and a letter of the first stand for the character of the second.
constexpr std::string_view escape_letters = "\"\\nrt";
constexpr std::string_view escaped_characters = "\"\\\n\r\t";

// A key or a value.
struct Term {
    std::string_view written;
    std::string text;

    bool is_quoted() const { return written.starts_with('"'); }
};

struct Pair {
    Term key;
    Term value;

    std::string_view written() const { return {key.written.begin(), value.written.end()}; }
};

Term take_quoted(const Line& line, std::string_view& rest) {
    std::string text;
    for (size_t i = 1; i < rest.size(); ++i) {
        if (rest[i] == '"') return {std::exchange(rest, rest.substr(i + 1)).substr(0, i + 1), text};
        if (rest[i] != '\\') {
            text += rest[i];
            continue;
        }
        const size_t escape = ++i < rest.size() ? escape_letters.find(rest[i]) : rest.npos;
        if (escape == rest.npos)
            line.fail(rest.substr(i - 1),
                      R"(a \ in a text starts \", \\, \n, \r or \t; write \\ for the sign itself)");
        text += escaped_characters[escape];
    }
    line.fail(rest, "this text has no closing quote");
}

// A word that is not in quotes ends at any of `ends`.
Term take_term(const Line& line, std::string_view& rest, std::string_view ends) {
    if (rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("„") || rest.starts_with("‘") ||
        rest.starts_with('\''))
        line.fail(rest, "a text goes in plain double quotes, as in \"deep cave\"");
    const std::string_view word = rest.substr(0, rest.find_first_of(ends));
    const Term term = rest.starts_with('"') ? take_quoted(line, rest) : Term{word, std::string(word)};
    if (!term.is_quoted()) rest.remove_prefix(word.size());
    line.check(term.written, limit::object_text, term.text.size());
    return term;
}

std::vector<Pair> pairs_of(const Line& line) {
    std::vector<Pair> pairs;
    for (std::string_view rest = trim(line.text); !rest.empty(); rest = trim(rest)) {
        const std::string_view word = rest.substr(0, rest.find_first_of(blanks));
        Term key = take_term(line, rest, "= \t\r");
        const bool has_value = !key.written.empty() && rest.starts_with('=');
        rest.remove_prefix(has_value ? 1 : 0);
        Term value = take_term(line, rest, blanks);
        if (!has_value || value.written.empty() || (!rest.empty() && blanks.find(rest[0]) == blanks.npos))
            line.fail(word, "expected key=value, not " + quote(word) + "; put a text with spaces in quotes");
        if (!key.is_quoted() && is_object_field(lower_case(key.text))) key.text = lower_case(key.text);
        pairs.push_back({std::move(key), std::move(value)});
        if (pairs.size() > limit::object_properties.most + std::size(object_fields))
            line.check(word, limit::object_properties, pairs.size() - std::size(object_fields));
    }
    return pairs;
}

// Whether a word that is not in quotes stands for a number.
bool is_decimal(std::string_view word) {
    return word.find_first_not_of("0123456789.+-") == word.npos && parse_number(word);
}

Fixed read_decimal(const Line& line, const Pair& pair) {
    const std::string_view word = pair.value.written;
    if (!is_decimal(word))
        line.fail(word, fmt::format("{} must be a number, not {}", pair.key.text, quote(word)));
    const std::string_view digits = word.substr(word.find_first_not_of("+-"));
    const std::string_view whole = digits.substr(0, digits.find('.'));
    const Fixed number = parse_number(word).value_or(Fixed{});
    const bool is_lowest = word.starts_with('-') && parse_count(whole) == 32768 && number.raw == INT32_MIN;
    if (!whole.empty() && parse_count(whole).value_or(INT32_MAX) > INT16_MAX && !is_lowest)
        line.fail(word, "a number is from -32768 to just under 32768; put a longer one in quotes, as a text");
    return number;
}

bool is_boolean(std::string_view word) {
    return lower_case(word) == "true" || lower_case(word) == "false";
}

Property read_property(const Line& line, const Pair& pair) {
    const auto& [key, value] = pair;
    if (!is_extension(key.text) && is_boolean(value.written))
        return {key.text, Property::Type::boolean, Fixed::whole(lower_case(value.text) == "true")};
    if (!is_extension(key.text) && is_decimal(value.written))
        return {key.text, Property::Type::number, read_decimal(line, pair)};
    return {.key = key.text, .text = value.text};
}

// A text is written bare only if it is a plain word that could not be taken for anything else.
std::string write_term(std::string_view text, bool must_quote = false) {
    const auto is_plain = [](char c) {
        return digit_value(c, 36) || std::string_view("_-.#/:,").find(c) != std::string_view::npos;
    };
    if (!must_quote && !text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string quoted = "\"";
    for (const char c : text) {
        const size_t escape = escaped_characters.find(c);
        if (escape != text.npos) quoted += '\\';
        quoted += escape != text.npos ? escape_letters[escape] : c;
    }
    return quoted + '"';
}

std::string write_property(const Property& property) {
    const std::string& text = property.text;
    std::string value =
        write_term(text, !is_extension(property.key) && (is_decimal(text) || is_boolean(text)));
    if (property.type == Property::Type::number) value = to_exact_text(property.number);
    if (property.type == Property::Type::boolean) value = property.number == Fixed{} ? "false" : "true";
    return write_term(property.key, is_object_field(lower_case(property.key))) + "=" + value;
}

// Each of the object's words, after its key.
using ObjectWords = std::vector<std::pair<std::string, std::string>>;

ObjectWords words_of(const MapObject& object) {
    ObjectWords words;
    if (!object.class_name.empty()) words.emplace_back("class", "class=" + write_term(object.class_name));
    if (!object.name.empty()) words.emplace_back("name", "name=" + write_term(object.name));
    for (const auto& [key, field] : box_fields) {
        if (key == "x" || key == "y" || object.*field != Fixed{})
            words.emplace_back(key, fmt::format("{}={}", key, to_exact_text(object.*field)));
    }
    for (const Property& property : object.properties)
        words.emplace_back(property.key, write_property(property));
    return words;
}

// Words that have not changed stay as they were typed, and new ones go at the end.
void revise_object(Revision& revision, const Line& line, const MapObject& old, const MapObject& object) {
    const ObjectWords fresh = words_of(object), old_words = words_of(old);
    std::map<std::string, std::string> before(old_words.begin(), old_words.end()),
        after(fresh.begin(), fresh.end());
    const std::vector<Pair> pairs = pairs_of(line);
    std::set<std::string> present;
    for (const Pair& pair : pairs) {
        const std::string& key = *present.insert(pair.key.text).first;
        if (before[key] != after[key]) revision[pair.written()] = after[key];
    }
    for (const auto& [key, word] : fresh) {
        if (present.contains(key)) continue;
        std::string& last = revision[pairs.back().written()];
        last += last.empty() ? word : " " + word;
    }
    // That does not do if the properties have changed their order.
    if (read_object({.text = revision.text_of(line)}) == object) return;
    for (const Pair& pair : pairs) revision[pair.written()].clear();
    revision[pairs.front().written()] = write_object(object);
}

}  // namespace

bool is_object_field(std::string_view key) {
    return std::ranges::find(object_fields, key) != std::end(object_fields);
}

MapObject read_object(const Line& line) {
    MapObject object;
    std::set<std::string> keys;
    for (const Pair& pair : pairs_of(line)) {
        const std::string& key = pair.key.text;
        if (!keys.insert(key).second) line.fail(pair.written(), quote(key) + " is given twice");
        if (key == "name") object.name = pair.value.text;
        if (key == "class") object.class_name = pair.value.text;
        for (const auto& [box_key, field] : box_fields)
            if (key == box_key) object.*field = read_decimal(line, pair);
        if (!is_object_field(key)) object.properties.push_back(read_property(line, pair));
        line.check(pair.written(), limit::object_properties, object.properties.size());
    }
    if (!keys.contains("x") || !keys.contains("y"))
        line.fail(trim(line.text), "an object needs a place, as in x=16 y=24");
    return object;
}

std::string write_object(const MapObject& object) {
    std::string line;
    for (const auto& [key, word] : words_of(object)) line.append(line.empty() ? "" : " ").append(word);
    return line;
}

ObjectList read_objects(const Section& section) {
    const Options none(section, {});
    const std::vector<Line> lines = section.content();
    section.opener.check(section.written_name, limit::map_objects, lines.size());
    ObjectList list{section.name};
    for (const Line& line : lines) list.objects.push_back(read_object(line));
    return list;
}

std::string write_objects(const ObjectList& list) {
    std::string text = fmt::format("== objects {} ==\n", list.name);
    for (const MapObject& object : list.objects) text.append(write_object(object)).append("\n");
    return text;
}

// Objects may have been added, changed and removed in many places at once. So those that are the same as
// before are matched first, in order, and each keeps its line. Between two such, lines are revised in turn.
std::string revise_objects(const Section& section, const ObjectList& list) {
    const std::vector<Line> lines = section.content();
    const std::vector<MapObject> old = read_objects(section).objects;
    const std::vector<MapObject>& fresh = list.objects;
    std::map<std::string, std::set<size_t>> old_places;
    for (size_t i = 0; i < old.size(); ++i) old_places[write_object(old[i])].insert(i);

    Revision revision(section);
    const Line* last = &section.opener;
    size_t old_start = 0, start = 0;
    const auto revise_up_to = [&](size_t old_end, size_t end) {
        size_t next = old_start;
        for (size_t i = start; i < end; ++i) {
            // Lines that are to go are skipped, if they are of another class or name.
            while (old_end - next > end - i &&
                   (old[next].class_name != fresh[i].class_name || old[next].name != fresh[i].name))
                revision[lines[next++].text].clear();
            if (next < old_end) {
                last = &lines[next];
                revise_object(revision, *last, old[next++], fresh[i]);
            } else {
                revision.add_line_after(
                    *last, std::string(lines.empty() ? "" : indent_of(lines[0])) + write_object(fresh[i]));
            }
        }
        while (next < old_end) revision[lines[next++].text].clear();
    };
    for (size_t i = 0; i < fresh.size(); ++i) {
        const std::set<size_t>& places = old_places[write_object(fresh[i])];
        const auto same = places.lower_bound(old_start);
        if (same == places.end()) continue;
        revise_up_to(*same, i);
        last = &lines[*same];
        old_start = *same + 1;
        start = i + 1;
    }
    revise_up_to(old.size(), fresh.size());
    return revision.text();
}

}  // namespace mote
