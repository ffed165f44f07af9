// Going to a definition, and finding the uses of a name.
#include <set>

#include "runtime/cart/includes.hpp"
#include "tools/language_server/requests.hpp"

namespace mote::lsp {
namespace {

// The file that an #include line names, or a string that is given to require, or to a test's cart.
std::optional<std::string> file_named_at(const Request& request, const std::optional<Cursor>& cursor) {
    if (!cursor) {
        const auto file = request.project.files.read(request.path);
        const std::string line(file ? file->line(request.position().line) : "");
        if (!is_include(line)) return std::nullopt;
        std::optional<std::string> named;
        try {
            paste_includes({line, {request.path, 1}}, Dialect::pico8, [&](const std::string& path) {
                named = real_name(path);
                return std::nullopt;
            });
        } catch (const std::runtime_error&) {
            return named;  // The file was not handed over, since only its name is wanted.
        }
        return named;
    }
    const LexedText& code = cursor->unit->code();
    const size_t literal = code.string_around(cursor->offset);
    const auto call = literal != nowhere ? code.call_around(cursor->offset) : std::nullopt;
    if (!call || call->argument != 0) return std::nullopt;
    const std::string name(code.text_of(code.inside_of_string(literal)));
    if (code.token(call->callee) == "require") return cursor->game->module_path(name);
    if (code.token(call->callee) == "cart" && cursor->game->is_test()) return cursor->game->tested_cart();
    return std::nullopt;
}

}  // namespace

Json definition(const Request& request) {
    Files& files = request.project.files;
    const auto cursor = request.cursor();
    if (const auto path = file_named_at(request, cursor))
        return files.read(*path) ? Json::array({files.json_of({*path})}) : Json();
    const auto symbol = cursor ? symbol_at(*cursor) : std::nullopt;
    if (!symbol) return nullptr;
    if (symbol->kind == Symbol::Kind::asset) {
        const auto section = section_of_asset(*symbol, *cursor->game, files);
        if (!section) return nullptr;
        return Json::array({files.json_of({section->path, {section->range.start, section->range.start}})});
    }
    const Games games = games_around(request.project, *cursor);
    Json locations = Json::array();
    for (const Occurrence& each : definitions_of(*symbol, games))
        locations.push_back(files.json_of(each.location));
    return locations;
}

Json references(const Request& request) {
    const auto cursor = request.cursor();
    const auto symbol = cursor ? symbol_at(*cursor) : std::nullopt;
    if (!symbol) return nullptr;
    const Games games = games_around(request.project, *cursor);
    std::set<Location> left_out;
    if (!request.params.at("context").at("includeDeclaration").get<bool>()) {
        for (const Occurrence& each : definitions_of(*symbol, games)) left_out.insert(each.location);
    }
    Json locations = Json::array();
    for (const Occurrence& each : occurrences_of(*symbol, games)) {
        if (!left_out.contains(each.location))
            locations.push_back(request.project.files.json_of(each.location));
    }
    return locations;
}

Json highlights(const Request& request) {
    constexpr int read = 2, write = 3;
    const auto cursor = request.cursor();
    const auto symbol = cursor ? symbol_at(*cursor) : std::nullopt;
    if (!symbol) return nullptr;
    Json ranges = Json::array();
    for (const Occurrence& each : occurrences_of(*symbol, {cursor->game})) {
        if (each.location.path != request.path) continue;
        const bool is_written = each.mention != nullptr && each.mention->use != Unit::Use::read;
        ranges.push_back({{"range", each.location.range}, {"kind", is_written ? write : read}});
    }
    return ranges;
}

}  // namespace mote::lsp
