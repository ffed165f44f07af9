// Tells which games a file belongs to. A .lua file means little alone: its globals, its dialect and its
// assets are those of the cart that includes or requires it, which need not be open.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "tools/language_server/game.hpp"

namespace mote::lsp {

using Games = std::vector<std::shared_ptr<const Game>>;

class Project {
public:
    // A search for carts goes through no more files and folders than this, the nearest first.
    static constexpr size_t most_entries = 5000;

    Files files;
    std::set<std::string> folders;  // Those that the editor has open.

    // The game that starts at this file, as it is now.
    std::shared_ptr<const Game> game_at(const std::string& path);

    // The games that include or require the file, and then its own if it is a cart or there are no others.
    Games games_of(const std::string& path);

    // The test files of these games.
    Games tests_of(const Games& games);

    // Call when the text of an open file has changed, since it may now include or require others.
    void note_change(const TextFile& before);
    // Call when files may have been made or removed.
    void forget_searches();

private:
    const std::vector<std::string>& code_files_near(const std::string& path);
    std::vector<std::string> find_owners(const std::string& path);

    std::map<std::string, std::shared_ptr<const Game>> games_;
    std::map<std::string, std::vector<std::string>> listings_;  // By the folder that the search began in.
    std::map<std::string, std::vector<std::string>> owners_;
};

}  // namespace mote::lsp
