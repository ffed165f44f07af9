// Puts a picture into the parts that a cart of any format has: its sheet and its label.
#pragma once

#include "tools/import/animation.hpp"
#include "tools/import/import.hpp"

namespace mote {

// Each returns a line that says what it did, or throws FileError or CartError. `path` is the picture's.
std::string import_into_sheet(CartFile& cart, const std::string& path, const Animation& picture,
                              Point corner);
std::string import_label(CartFile& cart, const std::string& path, const TrueColourPicture& picture);

}  // namespace mote
