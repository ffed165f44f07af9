// What a name in the code stands for, and every place that names the same thing.
//
// A local is known by its declaration, and a global by its name. Lua cannot tell which table a field is in
// without running, so all fields of one name count as one. In a test file, game.score is the cart's global.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/language_server/project.hpp"

namespace mote::lsp {

// A place in the code of a game.
struct Cursor {
    std::string path;
    std::shared_ptr<const Game> game;
    const Unit* unit = nullptr;
    size_t offset = 0;
};

// Nothing if the position is not in code.
std::optional<Cursor> cursor_at(Project& project, const std::string& path, Position position);

struct Symbol {
    enum class Kind { local, global, test_global, field, asset };

    Symbol(Kind of_kind, std::string with_name, Span at = {})
        : kind(of_kind), name(std::move(with_name)), span(at) {}

    Kind kind;
    std::string name;
    Span span;             // Where the cursor's code names it.
    Location declaration;  // Of a local.
    std::string table;     // For a field: the name of its table here, if that has one.
    std::string noun;      // For an asset: what the argument takes, as in "map or sprite".
};

std::optional<Symbol> symbol_at(const Cursor& cursor);

// The kind of asset that the string around the cursor names, or null.
const AssetKind* asset_kind_at(const Cursor& cursor);

Symbol::Kind kind_of(const Game& game, const Unit& unit, const Unit::Mention& mention);

// The name under which builtins_of would have it, such as "math.floor". Empty for a local or an asset.
std::string builtin_name(const Symbol& symbol, const Cursor& cursor);

// The cursor's game, the others that share a file with it, and their tests. For a test, its cart comes
// second.
Games games_around(Project& project, const Cursor& cursor);

struct Occurrence {
    Location location;
    const Game* game;
    const Unit* unit;
    const Unit::Mention* mention;  // Null in a string.
};

// The pointers are valid for as long as `games` is.
std::vector<Occurrence> occurrences_of(const Symbol& symbol, const Games& games);

// Where it is declared or given a function, or else where it is first set.
std::vector<Occurrence> definitions_of(const Symbol& symbol, const Games& games);

// The lines of the cart that hold an asset.
std::optional<Location> section_of_asset(const Symbol& asset, const Game& game, Files& files);

}  // namespace mote::lsp
