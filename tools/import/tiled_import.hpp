// Puts a Tiled map into a cart, beside what was drawn by hand and what other maps have brought.
#pragma once

#include "runtime/cart/document.hpp"
#include "tools/import/import.hpp"
#include "tools/import/tiled_file.hpp"

namespace mote::tiled {

// Returns a line for each thing done or left out. Throws FileError or CartError.
std::vector<std::string> import_map(Document& cart, const Map& map, const std::string& name,
                                    const ImportContext& context);

}  // namespace mote::tiled
