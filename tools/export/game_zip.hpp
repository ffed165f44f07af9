// The zip of an exported game: its page, and its own files as they are, for Mote to play.
#pragma once

#include <string>
#include <vector>

#include "tools/export/gather.hpp"
#include "tools/export/page.hpp"

namespace mote {

struct GameZip {
    std::string bytes;
    std::string list;  // A line for each file, with what it holds that the game does not use.
};

// Throws FileError for a file that cannot be read, or that the game would not find in a zip.
GameZip make_game_zip(const Gathered& gathered, std::string page, const std::vector<PageFile>& beside_page);

// Whether the file is such a zip, which an export may therefore replace.
bool is_exported_zip(const std::string& path);

}  // namespace mote
