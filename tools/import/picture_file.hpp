// Decodes PNG, BMP, GIF and Aseprite files in full colour, and reduces them to the console's colours.
#pragma once

#include <string>
#include <string_view>

#include "runtime/machine/assets.hpp"
#include "tools/import/animation.hpp"

namespace mote {

bool is_picture_file(std::string_view bytes);

// These throw FileError, naming `path`. The second gives only the first frame.
Animation decode_animation(const std::string& path, std::string_view bytes);
TrueColourPicture decode_picture_file(const std::string& path, std::string_view bytes);

// Each pixel takes the nearest of the palette's first colours; one that is less than half opaque is
// transparent.
Bitmap in_console_colours(const TrueColourPicture& picture, size_t colours = 16);

}  // namespace mote
