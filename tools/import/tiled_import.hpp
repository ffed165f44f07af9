// Puts a Tiled map into a cart, beside what was drawn by hand and what other maps have brought.
#pragma once

#include "mote/importing/import.hpp"
#include "mote/importing/tiled_file.hpp"

namespace mote::tiled {

// Returns a line for each thing done or left out. Throws FileError or CartError.
std::vector<std::string> import_map(Document& cart, const Map& map, const ImportOptions& options);

}  // namespace mote::tiled
