// Ordinary PNG files, for screenshots, golden pictures and exported art. The .p8.png is in cart/png.hpp.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// The bytes of a PNG file, with each pixel `scale` times as wide and as high.
std::string encode_png(const Picture& picture, int scale = 1);

// Encodes a bitmap of any size, whose colours may be any of the palette's 32.
std::string encode_png(const Bitmap& bitmap);

// Encodes pixels of any colours, row by row. A pixel is red, green and blue, and with four channels, opacity.
std::string encode_png(std::span<const uint8_t> pixels, int width, int channels);

// The index of the entry in `colours` that is nearest to `rgb`. All are 0xRRGGBB.
uint8_t nearest_colour(uint32_t rgb, std::span<const uint32_t> colours = palette);

// Gives each pixel its nearest colour; one that is less than half opaque is transparent. Throws FileError,
// naming `path`.
Bitmap decode_png(const std::string& path, std::string_view bytes, std::span<const uint32_t> colours);

// Returns nothing unless the bytes are a PNG of the screen's size that has only the palette's colours.
std::optional<Picture> decode_png(std::string_view bytes);

}  // namespace mote
