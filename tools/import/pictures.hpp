// Between a cart's art and whole pictures.
#pragma once

#include <span>
#include <string>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// In the sixteen usual colours. Throws FileError.
Bitmap read_picture(const std::string& path);

// What lies outside the picture is transparent.
Bitmap crop(const Bitmap& picture, Rect area);

// These throw std::length_error if the picture would be too large.
Bitmap sheet_picture(const Rom& rom);
Bitmap map_picture(const Rom& rom);
Bitmap sprites_picture(std::span<const Sprite> sprites);  // A row for each, with its frames side by side.
Bitmap map_picture(const TileMap& map, std::span<const Sprite> sprites);

}  // namespace mote
