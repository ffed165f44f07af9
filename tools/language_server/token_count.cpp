// The games that a file is part of, and the size of each.
#include "runtime/base/file_names.hpp"
#include "runtime/base/limits.hpp"
#include "tools/language_server/requests.hpp"
#include "tools/language_server/sections.hpp"

namespace mote::lsp {

Json code_lenses(const Request& request) {
    Json lenses = Json::array();
    const auto file = request.project.files.read(request.path);
    if (!file) return lenses;
    size_t line = 0;
    for (const CartSection& section : sections_in(*file)) {
        if (section.is_code()) line = section.opener;
    }
    for (const auto& game : request.project.games_of(request.path)) {
        if (game->is_test()) continue;
        const std::string owner = game->path() == request.path ? "" : without_folder(game->path()) + ": ";
        lenses.push_back({{"range", file->range_of_line(line)},
                          {"command", {{"title", owner + as_text(game->size())}, {"command", ""}}}});
    }
    return lenses;
}

Json games_of_file(const Request& request) {
    Json games = Json::array();
    for (const auto& game : request.project.games_of(request.path)) {
        const CodeSize& size = game->size();
        games.push_back(
            {{"uri", request.project.files.uri_of(game->path())},
             {"isTest", game->is_test()},
             {"tokens", size.tokens},
             {"tokenLimit", size.dialect == Dialect::pico8 ? Json(limit::pico8_tokens.most) : Json()},
             {"size", as_text(size)}});
    }
    return games;
}

}  // namespace mote::lsp
