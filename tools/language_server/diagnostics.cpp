#include "tools/language_server/diagnostics.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/base/text.hpp"

namespace mote::lsp {
namespace {

// The token at the finding's column, or all of its line if it has none.
Range range_of(const Finding& finding, const TextFile& file) {
    const size_t line = std::clamp<size_t>(std::max(finding.place.line, 1), 1, file.line_count()) - 1;
    const std::string_view text = file.line(line);
    std::string_view rest = text;
    for (int column = 1; column < finding.column && !rest.empty(); ++column) take_character(rest);
    if (finding.column == 0 || rest.empty()) return file.range_of_line(line);
    const size_t start = text.size() - rest.size();
    if (std::string_view after = rest; finding.rule != Rule::pasted && take_token(after)) {
        rest = after;
    } else {
        take_character(rest);
    }
    return {file.position_at(line, start), file.position_at(line, text.size() - rest.size())};
}

Json diagnostic_of(const Finding& finding, const TextFile* file) {
    return {{"range", file != nullptr ? range_of(finding, *file) : Range{}},
            {"severity", finding.severity == Severity::error ? 1 : 2},
            {"code", name_of(finding.rule)},
            {"source", "mote"},
            {"message", finding.message}};
}

}  // namespace

std::vector<Json> Diagnostics::changes(Project& project) {
    Files& files = project.files;
    std::map<std::string, Json> lists;
    std::set<std::string> checked;
    for (const auto& [path, open] : files.open_files()) {
        lists.try_emplace(path, Json::array());
        for (const auto& game : project.games_of(path)) {
            if (!checked.insert(game->path()).second) continue;
            const bool is_part = project.games_of(game->path()).front() != game;
            for (const Finding& finding : game->findings(is_part)) {
                const std::string file = real_name(finding.place.file);
                const Json diagnostic = diagnostic_of(finding, files.read(file).get());
                // Two games may share the file.
                Json& list = lists.try_emplace(file, Json::array()).first->second;
                if (std::find(list.begin(), list.end(), diagnostic) == list.end()) list.push_back(diagnostic);
            }
        }
    }

    std::vector<Json> changes;
    std::map<std::string, Json> earlier = std::exchange(published_, {});
    for (const auto& [path, list] : lists) {
        Json& params = published_[path] = {{"uri", files.uri_of(path)}, {"diagnostics", list}};
        const auto open = files.open_files().find(path);
        if (open != files.open_files().end() && open->second.version.is_number_integer())
            params["version"] = open->second.version;
        if (earlier[path] != params) changes.push_back(params);
        earlier.erase(path);
    }
    for (const auto& [path, params] : earlier)
        changes.push_back({{"uri", params["uri"]}, {"diagnostics", Json::array()}});
    return changes;
}

}  // namespace mote::lsp
