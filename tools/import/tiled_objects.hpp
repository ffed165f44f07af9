// Puts the objects of a Tiled map into a cart, beside those that were placed there.
#pragma once

#include "runtime/cart/document.hpp"
#include "tools/import/tiled_file.hpp"

namespace mote::tiled {

// `corner` is the pixel of Tiled's at which the cart's map `name` starts. Returns a line for each thing done
// or left out. Throws FileError or CartError.
std::vector<std::string> import_objects(Document& cart, const Map& map, const std::string& name,
                                        Point corner);

}  // namespace mote::tiled
