// Reads a picture file as a bitmap, and lays a cart's sprites or maps out as one bitmap for `mote export`.
#pragma once

#include <span>
#include <string>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// Reads a picture file, in the console's sixteen usual colours. Throws FileError.
Bitmap read_picture(const std::string& path);

// What lies outside the picture is transparent.
Bitmap crop(const Bitmap& picture, Rect area);

// Each of the functions below throws std::length_error if its picture would be too large.
Bitmap sheet_picture(const Rom& rom);
Bitmap map_picture(const Rom& rom);
Bitmap sprites_picture(std::span<const Sprite> sprites);  // A row for each, with its frames side by side.
Bitmap map_picture(const TileMap& map, std::span<const Sprite> sprites);

}  // namespace mote
