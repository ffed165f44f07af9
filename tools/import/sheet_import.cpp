#include "tools/import/sheet_import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/file_error.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/cart/replace_rom.hpp"
#include "tools/import/picture_file.hpp"

namespace mote {
namespace {

constexpr Rect whole_sheet{0, 0, screen_side, screen_side};

// The sheet and the label have no transparent pixels, and colour 0 stands for them.
uint8_t solid(uint8_t pixel) {
    return pixel == Bitmap::transparent ? 0 : pixel;
}

// Returns false if part of the picture that can be seen lies outside the sheet.
bool draw_into_sheet(const Bitmap& picture, Point corner, Rom& rom) {
    for (int i = 0; const uint8_t pixel : picture.pixels) {
        const Point place = corner + Point{i % picture.width, i / picture.width};
        ++i;
        if (whole_sheet.contains(place)) {
            uint8_t& pair = rom[at::sheet + place.y * row_bytes + place.x / 2];
            pair = place.x % 2 == 0 ? (pair & 0xf0) | solid(pixel) : (pair & 0x0f) | solid(pixel) << 4;
        } else if (pixel != Bitmap::transparent) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::string import_into_sheet(CartFile& cart, const std::string& path, const Animation& picture,
                              Point corner) {
    const Point size{picture.frames[0].picture.width, picture.frames[0].picture.height};
    const size_t count = picture.frames.size();
    const std::string what =
        fmt::format("{} of {}x{}", count > 1 ? counted(count, "frame") : "a picture", size.x, size.y);
    const Cart old = read_cart_data(cart.path, cart.bytes);
    Rom rom = old.rom;
    for (Point place = corner; const Animation::Frame& frame : picture.frames) {
        if (!draw_into_sheet(in_console_colours(frame.picture), place, rom)) {
            throw FileError(path, fmt::format("the sheet of 128x128 has no room for {} at {},{}", what,
                                              corner.x, corner.y));
        }
        place.x += size.x;
        if (place.x + size.x > screen_side) place = {corner.x, place.y + size.y};
    }
    cart.bytes = replace_rom(old, cart.bytes, rom);
    return fmt::format("put {} into the sheet at {},{}", what, corner.x, corner.y);
}

std::string import_label(CartFile& cart, const std::string& path, const TrueColourPicture& picture) {
    if (picture.width != picture.height || picture.width % screen_side != 0) {
        throw FileError(path,
                        fmt::format("a label is 128x128, or a whole number of times that, and this is {}x{}",
                                    picture.width, picture.height));
    }
    const int scale = picture.width / screen_side;
    TrueColourPicture middles{screen_side, screen_side};
    for (int y = scale / 2; y < picture.height; y += scale) {
        for (int x = scale / 2; x < picture.width; x += scale)
            middles.pixels.push_back(picture.pixels[y * picture.width + x]);
    }
    Picture label;
    std::ranges::transform(in_console_colours(middles, palette.size()).pixels, label.begin(), solid);

    const Cart old = read_cart_data(cart.path, cart.bytes);
    cart.bytes = replace_label(old, cart.bytes, label);
    return old.label ? "replaced the label" : "added the label";
}

}  // namespace mote
