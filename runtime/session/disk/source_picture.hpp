#pragma once

#include <string>
#include <string_view>

#include "runtime/console/storage.hpp"

namespace mote {

// Decodes a PNG for a cart's `import`. Throws FileError, naming `path`.
SourcePicture read_source_picture(const std::string& path, std::string_view bytes);

}  // namespace mote
