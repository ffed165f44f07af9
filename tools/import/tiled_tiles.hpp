// The tiles of a Tiled map, as Tiled draws them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/import/picture_file.hpp"
#include "tools/import/tiled_file.hpp"

namespace mote::tiled {

// One tile with the flips of a cell and the tint of a layer.
struct DrawnTile {
    struct Frame {
        Bitmap picture;
        int milliseconds = 0;
    };

    std::string name;  // Not yet made valid.
    std::vector<std::string> tags;
    std::vector<Frame> frames;  // All of one size.
    Point corner;               // In pixels, from the top left of its cell.
    Point offset;               // The part of `corner` that its tileset adds.

    bool has_own_name = false;  // The user chose it, so code may use it.
    bool is_embedded = false;   // Its tileset is inside the map's file.
    std::string picture_path;
    int id = 0;
};

// Reads each picture once. Throws FileError.
class TileReader {
public:
    explicit TileReader(const Map& map) : map_(map) {}

    DrawnTile read(uint32_t cell, uint32_t tint);

private:
    const TrueColourPicture& picture_at(const std::string& path);
    TrueColourPicture cut_out(const Tileset& tileset, int id);
    void count_pixels(size_t more);

    const Map& map_;
    std::map<std::string, TrueColourPicture> pictures_;
    size_t pixels_ = 0;
};

}  // namespace mote::tiled
