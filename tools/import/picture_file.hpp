// Decodes PNG and BMP files in full colour, and reduces them to the console's colours.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/machine/assets.hpp"

namespace mote {

struct TrueColourPicture {
    int width = 0;
    int height = 0;
    std::vector<uint32_t> pixels;  // Row by row, as 0xAARRGGBB.
};

bool is_picture_file(std::string_view bytes);

// Throws FileError, naming `path`.
TrueColourPicture decode_picture_file(const std::string& path, std::string_view bytes);

// Each pixel takes the nearest of the sixteen usual colours; one that is less than half opaque is
// transparent.
Bitmap in_console_colours(const TrueColourPicture& picture);

}  // namespace mote
