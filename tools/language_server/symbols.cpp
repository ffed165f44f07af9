#include "tools/language_server/symbols.hpp"

#include <algorithm>
#include <set>

#include "tools/language_server/sections.hpp"

namespace mote::lsp {
namespace {

using Kind = Symbol::Kind;

bool is_mention_of(const Symbol& symbol, const Game& game, const Unit& unit, const Unit::Mention& mention) {
    if (mention.name != symbol.name) return false;
    const Kind kind = kind_of(game, unit, mention);
    if (kind == Kind::local)
        return symbol.kind == Kind::local && unit.location_of(mention.local->name) == symbol.declaration;
    return kind == symbol.kind || (mention.has_own_env && symbol.kind == Kind::field);
}

// Whether the string is the name of the asset, or the key in t["name"].
bool is_string_of(const Symbol& symbol, const Cursor& inside, size_t index) {
    const LexedText& code = inside.unit->code();
    if (code.text_of(code.inside_of_string(index)) != symbol.name) return false;
    if (symbol.kind == Kind::asset) {
        const AssetKind* kind = asset_kind_at(inside);
        return kind != nullptr &&
               (kind->noun.find(symbol.noun) != nowhere || symbol.noun.find(kind->noun) != nowhere);
    }
    if (code.token(index - 1) != "[" || code.token(index + 1) != "]") return false;
    const std::string_view table = code.token(index - 2);
    const bool holds_globals = inside.game->is_test() ? table == "game" : table == "_G" || table == "_ENV";
    return symbol.kind == (holds_globals ? Kind::global : Kind::field);
}

// Keeps only those that pass, unless none does.
template <class Test>
bool prefer(std::vector<Occurrence>& occurrences, Test test) {
    if (std::ranges::none_of(occurrences, test)) return false;
    std::erase_if(occurrences, [&](const Occurrence& each) { return !test(each); });
    return true;
}

}  // namespace

std::optional<Cursor> cursor_at(Project& project, const std::string& path, Position position) {
    for (const auto& game : project.games_of(path)) {
        for (const auto& unit : game->units()) {
            if (const auto offset = unit->offset_of(path, position))
                return Cursor{path, game, unit.get(), *offset};
        }
    }
    return std::nullopt;
}

Symbol::Kind kind_of(const Game& game, const Unit& unit, const Unit::Mention& mention) {
    if (mention.local != nullptr) return Kind::local;
    if (!mention.is_field) return game.is_test() ? Kind::test_global : Kind::global;
    const Unit::Mention* table = unit.table_of(mention);
    const bool holds_globals =
        table != nullptr && !table->is_field && table->local == nullptr &&
        (game.is_test() ? table->name == "game"
                        : table->name == "_G" || (table->name == "_ENV" && !table->has_own_env));
    return holds_globals ? Kind::global : Kind::field;
}

const AssetKind* asset_kind_at(const Cursor& cursor) {
    const LexedText& code = cursor.unit->code();
    if (cursor.game->dialect() != Dialect::mote || code.string_around(cursor.offset) == nowhere)
        return nullptr;
    const auto call = code.call_around(cursor.offset);
    if (!call || code.is_after_dot(call->callee)) return nullptr;
    return kind_of_argument(cursor.game->asset_kinds(), std::string(code.token(call->callee)),
                            call->argument);
}

std::optional<Symbol> symbol_at(const Cursor& cursor) {
    const Unit& unit = *cursor.unit;
    if (const AssetKind* kind = asset_kind_at(cursor)) {
        const Span span = unit.code().inside_of_string(unit.code().string_around(cursor.offset));
        Symbol asset{Kind::asset, std::string(unit.code().text_of(span)), span};
        asset.noun = kind->noun;
        return asset;
    }
    const Unit::Mention* mention = unit.mention_at(cursor.offset);
    if (mention == nullptr) return std::nullopt;
    Symbol symbol{kind_of(*cursor.game, unit, *mention), mention->name, mention->span};
    if (mention->local != nullptr)
        symbol.declaration = unit.location_of(mention->local->name).value_or(Location{});
    if (const Unit::Mention* table = unit.table_of(*mention)) symbol.table = unit.table_name(*table);
    return symbol;
}

std::string builtin_name(const Symbol& symbol, const Cursor& cursor) {
    if (symbol.kind == (cursor.game->is_test() ? Kind::test_global : Kind::global)) return symbol.name;
    if (symbol.kind != Kind::field) return "";
    const LexedText& code = cursor.unit->code();
    const bool is_method = code.token(code.index_before(symbol.span.start)) == ":";
    return (is_method ? "string" : symbol.table) + "." + symbol.name;
}

Games games_around(Project& project, const Cursor& cursor) {
    Games games{cursor.game};
    const auto add = [&](const Games& more) {
        for (const auto& game : more) {
            if (std::ranges::count(games, game->path(), &Game::path) == 0) games.push_back(game);
        }
    };
    if (const std::string& cart = cursor.game->tested_cart(); !cart.empty()) add({project.game_at(cart)});
    // A name in a file that two games share must change in both.
    std::set<std::string> asked;
    for (size_t next = 0; next < games.size();) {  // The list grows meanwhile.
        for (const std::string& path : games[next++]->paths()) {
            if (asked.insert(path).second) add(project.games_of(path));
        }
    }
    add(project.tests_of(games));
    return games;
}

std::vector<Occurrence> occurrences_of(const Symbol& symbol, const Games& games) {
    std::vector<Occurrence> found;
    std::set<Location> seen;
    for (const auto& game : games) {
        // Each test file has globals of its own, and each cart its assets.
        if (game != games.front() && (symbol.kind == Kind::test_global || symbol.kind == Kind::asset)) break;
        for (const auto& unit : game->units()) {
            const auto add = [&](Span span, const Unit::Mention* mention) {
                const auto location = unit->location_of(span);
                if (location && seen.insert(*location).second)
                    found.push_back({*location, game.get(), unit.get(), mention});
            };
            for (const Unit::Mention& mention : unit->mentions()) {
                if (is_mention_of(symbol, *game, *unit, mention)) add(mention.span, &mention);
            }
            const LexedText& code = unit->code();
            for (size_t index = 0; index < code.count(); ++index) {
                if (!code.is_string(index)) continue;
                const Span inside = code.inside_of_string(index);
                if (is_string_of(symbol, {{}, game, unit.get(), inside.start}, index)) add(inside, nullptr);
            }
        }
    }
    return found;
}

std::vector<Occurrence> definitions_of(const Symbol& symbol, const Games& games) {
    std::vector<Occurrence> found = occurrences_of(symbol, games);
    std::erase_if(found, [&](const Occurrence& each) {
        return each.mention == nullptr || !each.mention->is_definition() ||
               (symbol.kind == Kind::local && each.mention->use != Unit::Use::declared &&
                each.mention->function == nullptr);
    });
    prefer(found, [](const Occurrence& each) { return !each.game->is_test(); });
    prefer(found, [&](const Occurrence& each) { return each.game == games.front().get(); });
    prefer(found, [&](const Occurrence& each) {
        const Unit::Mention* table = each.unit->table_of(*each.mention);
        return table != nullptr && each.unit->table_name(*table) == symbol.table;
    });
    if (prefer(found, [](const Occurrence& each) { return each.mention->function != nullptr; })) return found;
    // A constructor is where a field is made; elsewhere it is more likely changed.
    prefer(found, [](const Occurrence& each) {
        const LexedText& code = each.unit->code();
        return each.mention->is_field && !code.is_after_dot(code.index_at(each.mention->span.start));
    });
    found.resize(std::min<size_t>(found.size(), 1));
    return found;
}

std::optional<Location> section_of_asset(const Symbol& asset, const Game& game, Files& files) {
    const auto file = files.read(game.path());
    if (!file) return std::nullopt;
    for (const CartSection& section : sections_in(*file)) {
        const std::string noun = section.kind == "sample" ? "sound" : section.kind;
        if (section.name == asset.name && asset.noun.find(noun) != nowhere)
            return Location{game.path(), {{section.opener, 0}, file->position_at(section.end - 1, nowhere)}};
    }
    return std::nullopt;
}

}  // namespace mote::lsp
