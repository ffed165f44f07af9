// Renames a variable or a field in every file, or says why that might change what the game does.
#include <algorithm>
#include <map>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "tools/language_server/builtin_forms.hpp"
#include "tools/language_server/requests.hpp"

namespace mote::lsp {
namespace {

[[noreturn]] void refuse(const std::string& why) {
    throw RequestError(ErrorCode::request_failed, why);
}

std::string where(const Location& location) {
    return without_folder(location.path) + ":" + std::to_string(location.range.start.line + 1);
}

struct Renaming {
    Cursor cursor;
    Symbol symbol;
    Games games;
    std::vector<Occurrence> occurrences;

    bool is_field() const { return symbol.kind == Symbol::Kind::field; }
    bool is_local() const { return symbol.kind == Symbol::Kind::local; }
};

template <class Test>
bool has_mention(const Games& games, Test test) {
    for (const auto& game : games) {
        for (const auto& unit : game->units()) {
            if (std::ranges::any_of(unit->mentions(), [&](const auto& each) { return test(*unit, each); }))
                return true;
        }
    }
    return false;
}

// Whether a builtin that the code uses makes tables with such a field.
bool is_field_of_builtin(const Games& games, const std::string& name) {
    static const std::map<std::string, std::string> makers{
        {"n", "pack"},    {"name", "anim"},  {"frame", "anim"}, {"age", "anim"},
        {"step", "anim"}, {"reset", "anim"}, {"done", "anim"}};
    const auto maker = makers.find(name);
    return maker != makers.end() && builtins_of(*games.front()).contains(maker->second) &&
           has_mention(games, [&](const Unit& unit, const Unit::Mention& each) {
               return each.name == maker->second && each.local == nullptr &&
                      (!each.is_field ||
                       unit.code().token(unit.code().index_at(each.span.start) - 2) == "table");
           });
}

// Whether the table of globals is passed about or given a computed key, so that a field or a string may mean
// a global.
bool reaches_globals_as_table(const Games& games) {
    return has_mention(games, [](const Unit& unit, const Unit::Mention& each) {
        const LexedText& code = unit.code();
        const size_t next = code.index_at(each.span.start) + 1;
        return (each.name == "_ENV" || each.name == "_G") && !each.is_field && !each.is_definition() &&
               code.token(next) != "." && !(code.is_string(next + 1) && code.token(next + 2) == "]");
    });
}

// A string may be a key if it is the name, or lists it for split, and is not plainly shown or joined.
bool may_be_key(const LexedText& code, size_t index, const std::string& name) {
    const std::string_view callee = code.token(code.token(index - 1) == "(" ? index - 2 : index - 1);
    if (callee == "?" || callee == "print" || callee == "printh" || callee == "test") return false;
    if (code.token(index - 1) == ".." || code.token(index + 1) == "..") return false;
    return std::ranges::count(split_at(code.text_of(code.inside_of_string(index)), ','), name) > 0;
}

// Refuses if a global or a field of this name may be reached in a way that no renaming could follow.
void check_hidden_uses(const Renaming& renaming, const std::string& name) {
    if (renaming.is_local()) return;
    const bool mixes = reaches_globals_as_table(renaming.games);
    const auto is_renamed = [&](const std::optional<Location>& location) {
        return !location || std::ranges::count(renaming.occurrences, *location, &Occurrence::location) > 0;
    };
    for (const auto& game : renaming.games) {
        for (const AssetKind& kind : game->asset_kinds()) {
            if ((renaming.is_field() || mixes) && kind.assets.find(name))
                refuse(quote(name) + " is also the name of an asset, which may be used as a key");
        }
        for (const auto& unit : game->units()) {
            const LexedText& code = unit->code();
            const auto check = [&](Span span, const std::string& why) {
                if (const auto location = unit->location_of(span); !is_renamed(location))
                    refuse("at " + where(*location) + ", " + why);
            };
            for (size_t index = 0; index < code.count(); ++index) {
                const bool is_key_of_globals =
                    code.token(index - 2) == "_ENV" || code.token(index - 2) == "_G";
                if (code.is_string(index) && (renaming.is_field() || mixes || is_key_of_globals) &&
                    may_be_key(code, index, name))
                    check(code.inside_of_string(index), "a string may stand for " + quote(name));
            }
            for (const Unit::Mention& each : unit->mentions()) {
                if (mixes && each.name == name && each.local == nullptr &&
                    each.is_field != renaming.is_field())
                    check(each.span,
                          quote(name) + " may be a field or a global, since _ENV is used as a table");
            }
        }
    }
}

// Whether Lua or the console gives the name a meaning, were the symbol to have it.
bool is_reserved(const Renaming& renaming, const std::string& name) {
    if (renaming.is_field()) return name.starts_with("__") || is_field_of_builtin(renaming.games, name);
    // A ? calls whatever is named print.
    if (name == "_ENV" || (name != renaming.symbol.name && (name == "self" || name == "print"))) return true;
    if (renaming.is_local()) {
        // A callback may be a local of the top-level code.
        const Syntax::Local& local = *renaming.cursor.unit->mention_at(renaming.cursor.offset)->local;
        return local.is_top_level && callbacks().contains(name);
    }
    return callbacks().contains(name) || std::ranges::any_of(renaming.games, [&](const auto& game) {
               return game->is_test() == (renaming.symbol.kind == Symbol::Kind::test_global) &&
                      builtins_of(*game).contains(name);
           });
}

Renaming renaming_at(const Request& request) {
    const auto cursor = request.cursor();
    const auto symbol = cursor ? symbol_at(*cursor) : std::nullopt;
    if (!symbol) refuse("there is no name here");
    if (symbol->kind == Symbol::Kind::asset)
        refuse("an asset cannot be renamed here, since maps and music name it too");
    Renaming renaming{*cursor, *symbol, games_around(request.project, *cursor)};
    for (const auto& game : renaming.games) {
        const bool matters = !renaming.is_local() || game->holds(symbol->declaration.path);
        if (matters && !game->is_whole())
            refuse("mend the errors in " + without_folder(game->path()) + " first");
    }
    const bool is_self =
        renaming.is_local() && symbol->declaration.range.start == symbol->declaration.range.end;
    if (is_self || is_reserved(renaming, symbol->name))
        refuse(quote(symbol->name) + " has a meaning of its own to Mote");
    renaming.occurrences = occurrences_of(*symbol, renaming.games);

    for (const Occurrence& each : renaming.occurrences) {
        if (each.mention == nullptr) continue;
        if (each.mention->has_own_env)
            refuse("at " + where(each.location) +
                   ", _ENV is replaced, so the name may be a field or a global");
        if (!renaming.is_field()) continue;
        const Cursor there{{}, renaming.games.front(), each.unit, each.mention->span.start};
        const std::string name = builtin_name(symbol_at(there).value(), there);
        if (builtins_of(*each.game).contains(name))
            refuse("at " + where(each.location) + ", it may be Mote's own " + name);
    }
    check_hidden_uses(renaming, symbol->name);
    return renaming;
}

// Whether, after the renaming, a mention of `other` would mean the symbol, or the reverse.
bool would_clash(const Renaming& renaming, const Game& game, const Unit& unit, const Unit::Mention& other) {
    const Symbol::Kind kind = kind_of(game, unit, other);
    if (renaming.is_field()) return kind == Symbol::Kind::field || other.has_own_env;
    if (!renaming.is_local() && kind == renaming.symbol.kind) return true;
    if (other.is_field) return false;

    // Of two locals, the one whose scope starts later hides the other.
    const auto hides = [](const Syntax::Local* local, const Unit::Mention& mention) {
        if (local == nullptr) return false;
        if (mention.use == Unit::Use::declared) return local->scope.start == mention.local->scope.start;
        return local->scope.start <= mention.span.start && mention.span.start < local->scope.end &&
               (mention.local == nullptr || mention.local->scope.start <= local->scope.start);
    };
    return std::ranges::any_of(unit.mentions(), [&](const Unit::Mention& own) {
        if (own.is_field || own.name != renaming.symbol.name ||
            kind_of(game, unit, own) != renaming.symbol.kind)
            return false;
        if (!hides(other.local, own) && !hides(own.local, other)) return false;
        return own.local == nullptr || unit.location_of(own.local->name) == renaming.symbol.declaration;
    });
}

void check_new_name(const Renaming& renaming, const std::string& name) {
    if (!is_name(name) || plain_name(name) != name) refuse(quote(name) + " is not a name in Lua");
    if (is_reserved(renaming, name)) refuse(quote(name) + " has a meaning of its own to Mote");
    for (const auto& game : renaming.games) {
        for (const auto& unit : game->units()) {
            for (const Unit::Mention& other : unit->mentions()) {
                if (other.name == name && would_clash(renaming, *game, *unit, other))
                    refuse(quote(name) + " is in use already, at " +
                           where(unit->location_of(other.span).value_or(Location{unit->path()})));
            }
        }
    }
    check_hidden_uses(renaming, name);
}

// In c=0y=2, the number could swallow the start of another name.
bool follows_number(const Occurrence& occurrence) {
    if (occurrence.mention == nullptr) return false;
    const LexedText& code = occurrence.unit->code();
    const size_t before = code.index_at(occurrence.mention->span.start) - 1;
    const std::string_view token = code.token(before);
    return code.span(before).end == occurrence.mention->span.start && !code.is_string(before) &&
           token.find_first_of("0123456789") != nowhere;
}

}  // namespace

Json prepare_rename(const Request& request) {
    const Renaming renaming = renaming_at(request);
    return renaming.cursor.unit->location_of(renaming.symbol.span).value().range;
}

Json rename(const Request& request) {
    const auto name = request.params.at("newName").get<std::string>();
    const Renaming renaming = renaming_at(request);
    if (name == renaming.symbol.name) return nullptr;
    check_new_name(renaming, name);
    Json changes = Json::object();
    for (const Occurrence& each : renaming.occurrences) {
        changes[request.project.files.uri_of(each.location.path)].push_back(
            {{"range", each.location.range}, {"newText", follows_number(each) ? " " + name : name}});
    }
    return {{"changes", changes}};
}

}  // namespace mote::lsp
