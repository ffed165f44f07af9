#include "tools/import/tiled_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"

namespace mote::tiled {
namespace {

constexpr Limit tile_pixels{1 << 26, "pixels in the tilesets and their tiles"};

// A picture of the given size, whose pixel at each point comes from `source_of(point)` in the old one.
template <class SourceOf>
TrueColourPicture remapped(const TrueColourPicture& old, Point size, SourceOf source_of) {
    TrueColourPicture picture{size.x, size.y};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Point from = source_of(Point{x, y});
            picture.pixels.push_back(old.pixels[from.y * old.width + from.x]);
        }
    }
    return picture;
}

TrueColourPicture stretched(const TrueColourPicture& tile, Point size) {
    return remapped(tile, size, [&](Point at) {
        return Point{(2 * at.x + 1) * tile.width / (2 * size.x), (2 * at.y + 1) * tile.height / (2 * size.y)};
    });
}

// Tiled flips across the diagonal first, which swaps the width and the height.
TrueColourPicture flipped(const TrueColourPicture& tile, uint32_t cell) {
    const auto turned = [&](Point p) { return (cell & flip_diagonal) != 0 ? Point{p.y, p.x} : p; };
    const Point size = turned({tile.width, tile.height});
    return remapped(tile, size, [&](Point at) {
        return turned({(cell & flip_x) != 0 ? size.x - 1 - at.x : at.x,
                       (cell & flip_y) != 0 ? size.y - 1 - at.y : at.y});
    });
}

// The largest size of the same shape that fits in `room`.
Point fitted(Point size, Point room) {
    return size.x * room.y > size.y * room.x ? Point{room.x, std::max(1, size.y * room.x / size.x)}
                                             : Point{std::max(1, size.x * room.y / size.y), room.y};
}

const std::string& picture_path_of(const Tileset& tileset, const Tile& tile) {
    return tile.image.empty() ? tileset.image : tile.image;
}

std::string suffixes_for(uint32_t cell, uint32_t tint) {
    std::string text;
    for (const auto& [flag, suffix] : {std::pair{flip_diagonal, "_d"}, {flip_x, "_h"}, {flip_y, "_v"}}) {
        if ((cell & flag) != 0) text += suffix;
    }
    return tint == no_tint ? text : fmt::format("{}_{:06x}", text, tint & 0xffffff);
}

}  // namespace

DrawnTile TileReader::read(uint32_t cell, uint32_t tint) {
    const Tileset& tileset = map_.tileset_of(cell & number_mask);
    const int id = static_cast<int>((cell & number_mask) - tileset.first_number);
    const Tile& tile = tileset.tile(id);
    map_.check(limit::sprite_frames, tile.animation.size());
    const auto nameable = [&](const std::string& text) {
        if (is_lost_as_name(text))
            map_.refuse(quote(text) + " has no letter from a to z; rename it in Tiled");
        return text;
    };

    DrawnTile drawn{
        .name = tile.name.empty() ? fmt::format("{}_{}", nameable(tileset.name), id) : nameable(tile.name),
        .offset = tileset.offset,
        .has_own_name = !tile.name.empty(),
        .is_embedded = tileset.is_embedded,
        .picture_path = picture_path_of(tileset, tile),
        .id = id};
    drawn.name += suffixes_for(cell, tint);
    map_.check(limit::sprite_tags, tile.tags.size());
    for (const std::string& tag : tile.tags) drawn.tags.push_back(valid_name(nameable(tag)));

    const TrueColourPicture own = cut_out(tileset, id);
    const Point own_size{own.width, own.height};
    const Point room = tileset.fills_cell ? map_.cell_size : own_size;
    const Point size = tileset.keeps_shape ? fitted(own_size, room) : room;
    for (const auto& [frame_id, milliseconds] :
         tile.animation.empty() ? std::vector{Tile::Frame{id}} : tile.animation) {
        count_pixels(size.x * size.y);
        TrueColourPicture picture = flipped(stretched(cut_out(tileset, frame_id), size), cell);
        for (uint32_t& pixel : picture.pixels) pixel = tinted(pixel, tint);
        drawn.frames.push_back({in_console_colours(picture), milliseconds});
    }

    // A tile stands on the bottom left corner of its cell, and one that does not fill its room is centred.
    Point margin{(room.x - size.x) / 2, (room.y - size.y) / 2};
    if ((cell & flip_diagonal) != 0) std::swap(margin.x, margin.y);
    drawn.corner =
        tileset.offset + Point{margin.x, map_.cell_size.y - drawn.frames[0].picture.height - margin.y};
    return drawn;
}

const TrueColourPicture& TileReader::picture_at(const std::string& path) {
    if (!pictures_.contains(path))
        count_pixels((pictures_[path] = decode_picture_file(path, map_.read(path))).pixels.size());
    return pictures_[path];
}

TrueColourPicture TileReader::cut_out(const Tileset& tileset, int id) {
    const Tile& tile = tileset.tile(id);
    const std::string& path = picture_path_of(tileset, tile);
    if (path.empty()) map_.refuse(fmt::format("tile {} of {} has no picture file", id, quote(tileset.name)));
    const TrueColourPicture& picture = picture_at(path);
    const Rect whole{0, 0, picture.width, picture.height};

    Rect area;
    if (!tile.image.empty()) {
        area = tile.part.empty() ? whole : tile.part;
    } else if (const Point size = tileset.tile_size; size.x > 0 && size.y > 0) {
        const Point pitch = size + Point{tileset.spacing, tileset.spacing};
        const int columns = (picture.width - tileset.margin + tileset.spacing) / pitch.x;
        if (columns > 0 && id / columns <= picture.height / pitch.y) {
            area = Rect::sized(
                {tileset.margin + id % columns * pitch.x, tileset.margin + id / columns * pitch.y}, size.x,
                size.y);
        }
    }
    if (area.empty() || (area & whole) != area) map_.refuse(fmt::format("tile {} lies outside {}", id, path));

    count_pixels(area.area());
    TrueColourPicture part =
        remapped(picture, {area.width(), area.height()}, [&](Point at) { return area.corner() + at; });
    if (tileset.transparent_colour) std::ranges::replace(part.pixels, *tileset.transparent_colour, 0);
    return part;
}

void TileReader::count_pixels(size_t more) {
    map_.check(tile_pixels, pixels_ += more);
}

}  // namespace mote::tiled
