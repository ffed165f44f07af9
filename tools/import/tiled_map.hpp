// Turns a Tiled map's layers into cells and sprites.
//
// Tiled draws a tile of any size at any pixel, and a cart's map has one sprite in each cell of 8x8. So each
// tile is cut into pieces along the lines of that grid. A cell nearly always gets one piece, which is its
// sprite. Where tiles of one layer overlap it gets a stack of them, and its sprite is the stack drawn in
// order.
#pragma once

#include <string>
#include <vector>

#include "runtime/machine/assets.hpp"
#include "tools/import/tiled_file.hpp"

namespace mote::tiled {

struct TileSprite {
    Sprite sprite;  // Its name is the one that it should have, and may not be unique yet.
    // These fields are copied from DrawnTile. A sprite made of overlapping tiles has no picture_path.
    bool has_own_name = false;
    bool is_embedded = false;
    std::string picture_path;
    int id = 0;
};

// Cells are of 8x8 pixels, and count from Tiled's own corner, so they may be negative.
struct Layout {
    Rect area;
    // One unnamed map for each layer, which covers `area`. Its cells are indices into `sprites`.
    std::vector<TileMap> maps;
    std::vector<TileSprite> sprites;
    std::vector<std::string> clipped_layers;  // The names of layers that draw past the edge of the map.
};

// Throws FileError.
Layout lay_out(const Map& map, const std::vector<const Layer*>& layers, int updates_per_second);

// The cells that a chunk covers.
Rect cells_of(const Map& map, const Layer::Chunk& chunk);

// Throws FileError unless a cart can hold that many maps of that size.
void check_size(const Map& map, Rect area, size_t layers);

}  // namespace mote::tiled
