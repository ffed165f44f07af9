// The functions, variables, tests and assets of one file.
#include <algorithm>
#include <set>

#include "runtime/base/text.hpp"
#include "tools/language_server/descriptions.hpp"
#include "tools/language_server/requests.hpp"
#include "tools/language_server/sections.hpp"

namespace mote::lsp {
namespace {

// The protocol's numbers.
enum class EntryKind { module = 2, method = 6, function = 12, variable = 13, constant = 14 };

struct Entry {
    std::string name;
    std::string detail;
    EntryKind kind;
    Range range;
    Range selection;
};

// The calls of `test` whose name is a plain string.
std::vector<Entry> test_entries(const Unit& unit, const std::string& path) {
    const LexedText& code = unit.code();
    const std::vector<Syntax::Function>& functions = unit.syntax().functions;
    std::vector<Entry> entries;
    for (const Unit::Mention& mention : unit.mentions()) {
        if (mention.name != "test" || mention.is_field || mention.local != nullptr) continue;
        const size_t literal = code.literal_given_to(code.index_at(mention.span.start));
        if (literal == nowhere) continue;
        std::string name(code.text_of(code.inside_of_string(literal)));
        name = replace_all(replace_all(name, "\\\"", "\""), "\\'", "'");
        if (trim(name).empty() || name.find('\\') != nowhere) continue;

        Span whole{mention.span.start, code.span(literal).end};
        const auto body = std::ranges::lower_bound(
            functions, whole.end, {}, [](const Syntax::Function& each) { return each.span.start; });
        if (body != functions.end()) {
            const auto call = code.call_around(body->span.start);
            if (call && call->callee == literal - 2) whole.end = body->span.end;
        }
        const auto location = unit.location_of(whole);
        if (location && location->path == path)
            entries.push_back(
                {name, "test", EntryKind::function, location->range, unit.location_of(mention.span)->range});
    }
    return entries;
}

// Every function that has a name, and the variables that the top-level code sets.
void add_code_entries(const Unit& unit, const std::string& path, std::vector<Entry>& entries) {
    std::set<std::string> variables;
    auto function = unit.syntax().functions.begin();
    size_t functions_end = 0;
    for (const Unit::Mention& mention : unit.mentions()) {
        for (; function != unit.syntax().functions.end() && function->span.start < mention.span.start;
             ++function)
            functions_end = std::max(functions_end, function->span.end);
        const bool is_variable = mention.is_definition() && !mention.is_field &&
                                 mention.span.start >= functions_end &&
                                 (mention.local == nullptr || mention.local->is_top_level);
        if (mention.function == nullptr && (!is_variable || !variables.insert(mention.name).second)) continue;
        const auto name = unit.location_of(mention.span);
        if (!name || name->path != path) continue;
        Entry entry{full_name(unit, mention), "", EntryKind::variable, name->range, name->range};
        if (mention.function != nullptr) {
            const Span span = mention.function->span;
            entry.detail = parameters_of(unit, *mention.function);
            entry.kind = mention.is_field ? EntryKind::method : EntryKind::function;
            entry.range =
                unit.location_of({std::min(span.start, mention.span.start), span.end}).value_or(*name).range;
            entry.range = {std::min(entry.range.start, name->range.start),
                           std::max(entry.range.end, name->range.end)};
        }
        entries.push_back(entry);
    }
}

std::vector<Entry> entries_of(Project& project, const std::string& path) {
    std::vector<Entry> entries;
    // A cart's own game comes last, and holds all of its code.
    const auto game = project.games_of(path).back();
    for (const auto& unit : game->units()) {
        add_code_entries(*unit, path, entries);
        if (game->is_test()) std::ranges::copy(test_entries(*unit, path), std::back_inserter(entries));
    }
    const auto file = project.files.read(path);
    for (const CartSection& section : file ? sections_in(*file) : std::vector<CartSection>()) {
        if (section.is_code()) continue;
        const bool is_asset = !section.name.empty();
        entries.push_back({is_asset ? section.name : section.kind,
                           is_asset ? section.kind : "",
                           is_asset ? EntryKind::constant : EntryKind::module,
                           {{section.opener, 0}, file->position_at(section.end - 1, nowhere)},
                           file->range_of_line(section.opener)});
    }
    std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.range.start; });
    return entries;
}

// Takes the entries that lie within `end`. Lua's own limit on nesting bounds the depth.
Json take_nested(std::span<const Entry>& entries, Position end) {
    Json list = Json::array();
    while (!entries.empty() && entries[0].range.end <= end && entries[0].range.start < end) {
        const Entry& entry = entries[0];
        entries = entries.subspan(1);
        list.push_back({{"name", entry.name},
                        {"detail", entry.detail},
                        {"kind", entry.kind},
                        {"range", entry.range},
                        {"selectionRange", entry.selection}});
        const bool is_function = entry.kind == EntryKind::function || entry.kind == EntryKind::method;
        if (is_function) list.back()["children"] = take_nested(entries, entry.range.end);
    }
    return list;
}

}  // namespace

Json outline(const Request& request) {
    const std::vector<Entry> entries = entries_of(request.project, request.path);
    if (std::span<const Entry> rest = entries; request.client.nested_symbols)
        return take_nested(rest, {nowhere, 0});
    Json list = Json::array();
    for (const Entry& entry : entries) {
        list.push_back({{"name", entry.name},
                        {"kind", entry.kind},
                        {"location", request.project.files.json_of({request.path, entry.range})}});
    }
    return list;
}

Json tests_in_file(const Request& request) {
    Json tests = Json::array();
    for (const Entry& entry :
         test_entries(*request.project.game_at(request.path)->units().front(), request.path))
        tests.push_back({{"name", entry.name}, {"range", entry.range}});
    return tests;
}

}  // namespace mote::lsp
