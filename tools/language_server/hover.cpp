// What is shown when the pointer rests on a name.
#include <fmt/format.h>

#include "runtime/cart/p8scii.hpp"
#include "tools/language_server/descriptions.hpp"
#include "tools/language_server/requests.hpp"
#include "tools/language_server/sections.hpp"

namespace mote::lsp {
namespace {

// The start of its section, which for a sprite or a map is a picture in text.
std::optional<Description> describe_asset(const Symbol& asset, const Game& game, Files& files) {
    constexpr size_t most_lines = 18, most_columns = 80;
    const auto section = section_of_asset(asset, game, files);
    if (!section) return std::nullopt;
    const auto file = files.read(section->path);
    Description description{.language = "text"};
    const size_t first = section->range.start.line;
    for (size_t line = first; line <= section->range.end.line && line < first + most_lines; ++line)
        description.code.append(file->line(line).substr(0, file->byte_at({line, most_columns}))).append("\n");
    description.code.erase(description.code.find_last_not_of('\n') + 1);
    return description;
}

std::optional<Description> describe_symbol(const Symbol& symbol, const Cursor& cursor, Project& project) {
    if (symbol.kind == Symbol::Kind::asset) return describe_asset(symbol, *cursor.game, project.files);
    const Games games = games_around(project, cursor);
    const std::vector<Occurrence> definitions = definitions_of(symbol, games);
    const BuiltinForms& builtins = builtins_of(*cursor.game);
    const auto builtin = builtins.find(builtin_name(symbol, cursor));
    if (builtin != builtins.end() && !builtin->second.empty() &&
        (definitions.empty() || builtins.contains(symbol.table)))
        return describe_builtin(builtin->second);
    if (definitions.empty()) return std::nullopt;

    const Unit& unit = *definitions.front().unit;
    const Unit::Mention& mention = *definitions.front().mention;
    Description description = describe_definition(unit, mention);
    if (mention.function != nullptr && !definitions.front().game->is_test()) {
        if (!mention.is_field && callbacks().contains(mention.name))
            description.markdown = callbacks().at(mention.name) + " ";
        description.markdown +=
            fmt::format("{} tokens.", count_tokens(to_p8scii(unit.code().text_of(mention.function->span))));
    }
    return description;
}

// Some editors show no code lens, so the line that opens the code gives the count too.
Json hover_outside_code(const Request& request) {
    const auto file = request.project.files.read(request.path);
    if (!file) return nullptr;
    for (const CartSection& section : sections_in(*file)) {
        if (!section.is_code() || section.opener != request.position().line) continue;
        const Description size{.markdown = as_text(request.project.game_at(request.path)->size())};
        return {{"contents", markup_of(size, request.client.markdown_in_hovers)}};
    }
    return nullptr;
}

}  // namespace

Json hover(const Request& request) {
    const auto cursor = request.cursor();
    if (!cursor) return hover_outside_code(request);
    const auto symbol = symbol_at(*cursor);
    const auto description = symbol ? describe_symbol(*symbol, *cursor, request.project) : std::nullopt;
    if (!description) return nullptr;
    return {{"contents", markup_of(*description, request.client.markdown_in_hovers)},
            {"range", cursor->unit->location_of(symbol->span).value().range}};
}

}  // namespace mote::lsp
