#include "tools/import/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/machine/canvas.hpp"
#include "runtime/machine/map.hpp"
#include "runtime/platform/files.hpp"
#include "tools/import/picture_file.hpp"

namespace mote {
namespace {

constexpr int64_t most_pixels = 1 << 26;

Bitmap blank(int64_t width, int64_t height) {
    if (width * height > most_pixels) {
        throw std::length_error(
            fmt::format("a picture of {}x{} is past the limit of {} pixels", width, height, most_pixels));
    }
    return {static_cast<int>(width), static_cast<int>(height),
            std::vector<uint8_t>(width * height, Bitmap::transparent)};
}

void paste(const Bitmap& from, Rect area, Bitmap& to, Point corner) {
    const Rect inside = area & Rect{0, 0, from.width, from.height};
    for (int y = inside.top; y < inside.bottom && !inside.empty(); ++y) {
        const Point start = corner + Point{inside.left, y} - area.corner();
        std::copy_n(&from.pixels[y * from.width + inside.left], inside.width(),
                    &to.pixels[start.y * to.width + start.x]);
    }
}

Rect tile(int column, int row) {
    return Rect::sized({column * tile_side, row * tile_side}, tile_side, tile_side);
}

}  // namespace

Bitmap read_picture(const std::string& path) {
    return in_console_colours(decode_picture_file(path, read_file(path)));
}

Bitmap crop(const Bitmap& picture, Rect area) {
    Bitmap part = blank(area.width(), area.height());
    paste(picture, area, part, {});
    return part;
}

Bitmap sheet_picture(const Rom& rom) {
    Bitmap sheet = blank(screen_side, screen_side);
    for (int i = 0; uint8_t& pixel : sheet.pixels) {
        pixel = static_cast<uint8_t>(pixel_at(rom.data(), {i % screen_side, i / screen_side}));
        ++i;
    }
    return sheet;
}

Bitmap map_picture(const Rom& rom) {
    Machine machine;
    std::ranges::copy(rom, &machine.memory[0]);
    const MapLayout layout(machine);
    const Bitmap sheet = sheet_picture(rom);
    Bitmap picture = blank(layout.width() * tile_side, layout.height() * tile_side);
    std::ranges::fill(picture.pixels, 0);
    for (int row = 0; row < layout.height(); ++row) {
        for (int column = 0; column < layout.width(); ++column) {
            const int sprite = map_cell(machine, {column, row});
            if (sprite != 0)
                paste(sheet, tile(sprite % 16, sprite / 16), picture, tile(column, row).corner());
        }
    }
    return picture;
}

Bitmap sprites_picture(std::span<const Sprite> sprites) {
    int64_t width = 0;
    int64_t height = 0;
    for (const Sprite& sprite : sprites) {
        width = std::max<int64_t>(width, sprite.frames.front().width * std::ssize(sprite.frames));
        height += sprite.frames.front().height;
    }
    Bitmap picture = blank(width, height);
    for (int y = 0; const Sprite& sprite : sprites) {
        for (int x = 0; const Bitmap& frame : sprite.frames) {
            paste(frame, {0, 0, frame.width, frame.height}, picture, {x, y});
            x += frame.width;
        }
        y += sprite.frames.front().height;
    }
    return picture;
}

Bitmap map_picture(const TileMap& map, std::span<const Sprite> sprites) {
    Bitmap picture = blank(map.width * tile_side, map.height * tile_side);
    for (int row = 0; row < map.height; ++row) {
        for (int column = 0; column < map.width; ++column) {
            const int sprite = map_cell(map, {column, row});
            if (sprite != TileMap::empty)
                paste(sprites[sprite].frames.front(), tile(0, 0), picture, tile(column, row).corner());
        }
    }
    return picture;
}

}  // namespace mote
