#include "tools/language_server/project.hpp"

#include <algorithm>
#include <deque>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/paths.hpp"
#include "tools/language_server/sections.hpp"

namespace mote::lsp {
namespace {

namespace fs = std::filesystem;

bool is_lua_path(const std::string& path) {
    return lower_case(path).ends_with(".lua");
}

// A quick test, which saves reading every cart of a large folder in full.
bool may_name_parts(std::string_view text) {
    return text.find("require") != nowhere || text.find("#i") != nowhere || text.find("#I") != nowhere;
}

std::string lines_naming_parts(const TextFile& file) {
    std::string lines;
    for (size_t line = 0; line < file.line_count(); ++line) {
        if (may_name_parts(file.line(line))) lines += file.line(line);
    }
    return lines;
}

}  // namespace

std::shared_ptr<const Game> Project::game_at(const std::string& path) {
    std::shared_ptr<const Game>& game = games_[path];
    if (!game || game->is_out_of_date()) game = std::make_shared<const Game>(path, files, game.get());
    return game;
}

// Looks in the file's folder and the two above it, and then in and below the editor's folders.
const std::vector<std::string>& Project::code_files_near(const std::string& path) {
    const fs::path start = to_path(path).parent_path();
    const auto [listing, is_new] = listings_.try_emplace(path_text(start));
    if (!is_new) return listing->second;

    std::deque<std::pair<fs::path, bool>> waiting{
        {start, false}, {start.parent_path(), false}, {start.parent_path().parent_path(), false}};
    for (const std::string& folder : folders) waiting.emplace_back(to_path(folder), true);
    std::set<std::string> found;
    for (size_t entries = 0; !waiting.empty(); waiting.pop_front()) {
        const auto [folder, goes_below] = waiting.front();
        std::error_code error, ignored;
        for (fs::directory_iterator entry(folder, error);
             !error && entry != fs::directory_iterator() && ++entries <= most_entries;
             entry.increment(error)) {
            const std::string name = path_text(entry->path().filename());
            if (name.starts_with('.') || name == "node_modules") continue;
            if (is_cart_path(name) || is_lua_path(name)) {
                const std::string file = path_text(entry->path());
                found.insert(is_link(file) ? real_name(file) : file);
            } else if (goes_below && entry->is_directory(ignored) && !is_link(path_text(entry->path()))) {
                waiting.emplace_back(entry->path(), true);
            }
        }
    }
    for (const auto& [open, ignored] : files.open_files()) found.insert(open);
    return listing->second = {found.begin(), found.end()};
}

std::vector<std::string> Project::find_owners(const std::string& path) {
    const std::string name = lower_case(without_folder(path));
    Games owners;
    for (const std::string& other : code_files_near(path)) {
        const auto file = other == path ? nullptr : files.read(other);
        if (!file || !may_name_parts(file->text())) continue;
        // A cart cannot be required, so whatever includes it must name it.
        if (is_cart_path(path) && lower_case(file->text()).find(name) == nowhere) continue;
        if (const auto game = game_at(other); game->holds(path)) owners.push_back(game);
    }
    // A module that requires this file is not where a game starts.
    std::vector<std::string> paths;
    for (const auto& owner : owners) {
        const bool is_part =
            is_lua_path(owner->path()) && std::ranges::any_of(owners, [&](const auto& other) {
                return other != owner && other->holds(owner->path());
            });
        if (!is_part) paths.push_back(owner->path());
    }
    std::ranges::stable_partition(paths, [](const std::string& each) { return is_cart_path(each); });
    return paths;
}

Games Project::games_of(const std::string& path) {
    if (!owners_.contains(path)) owners_[path] = find_owners(path);
    Games games;
    for (const std::string& owner : owners_[path]) {
        if (const auto game = game_at(owner); game->holds(path)) games.push_back(game);
    }
    if (games.empty() || is_cart_path(path)) games.push_back(game_at(path));
    return games;
}

Games Project::tests_of(const Games& games) {
    Games tests;
    for (const auto& game : games) {
        const std::string name = without_folder(game->path());
        for (const std::string& path : code_files_near(game->path())) {
            const auto file = is_test_path(path) ? files.read(path) : nullptr;
            if (!file || lower_case(file->text()).find(lower_case(name)) == nowhere) continue;
            if (const auto test = game_at(path); test->tested_cart() == game->path()) tests.push_back(test);
        }
    }
    return tests;
}

void Project::note_change(const TextFile& before) {
    if (lines_naming_parts(before) != lines_naming_parts(*files.read(before.path()))) owners_.clear();
}

void Project::forget_searches() {
    listings_.clear();
    owners_.clear();
}

}  // namespace mote::lsp
