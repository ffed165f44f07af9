// Makes named sprites of a picture: one, one more for each of its tags, or one for each cell of a sheet.
#pragma once

#include "runtime/cart/document.hpp"
#include "tools/import/import.hpp"

namespace mote {

// `bytes` are those of the picture at `path`. Returns a line for each thing done. Throws FileError or
// CartError.
std::vector<std::string> import_sprites(Document& cart, const std::string& path, std::string_view bytes,
                                        const ImportOptions& options, const ImportContext& context);

}  // namespace mote
