// Reads and writes the cells of maps: the one in memory, and a Mote cart's named ones.
#pragma once

#include <cstdint>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/draw_state.hpp"

namespace mote {

constexpr int tile_side = 8;

// Where the map in memory lies, and its size. A cart can change both through registers.
class MapLayout {
public:
    explicit MapLayout(const Machine& m)
        : start_(m.memory[at::map_page] << 8),
          width_(m.memory[at::map_width] != 0 ? m.memory[at::map_width] : 256) {
        if (start_ >= at::upper) {
            size_ = memory_size - start_;
            return;
        }
        if (start_ < at::shared_rows || start_ >= low_end) start_ = at::map;
        start_ = folded(start_);
        size_ = (start_ < at::map ? at::flags : low_end) - start_;
    }

    int width() const { return width_; }
    int height() const { return size_ / width_; }

    bool contains(Point cell) const {
        return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && (cell.y + 1) * width_ <= size_;
    }
    int address(Point cell) const { return folded(start_ + cell.y * width_ + cell.x); }

private:
    static constexpr int low_end = 0x4000;

    // Where a map would run into the sprite flags, it goes on in the rows that it shares with the sheet.
    static int folded(int address) {
        return address >= at::flags && address < low_end ? address - at::flags + at::shared_rows : address;
    }

    int start_;
    int width_;
    int size_;
};

inline int map_cell(const Machine& m, Point cell) {
    const MapLayout layout(m);
    return layout.contains(cell) ? m.memory[layout.address(cell)] : out_of_range_value(m, Lookup::map);
}

inline void set_map_cell(Machine& m, Point cell, int sprite) {
    const MapLayout layout(m);
    if (layout.contains(cell)) m.memory[layout.address(cell)] = static_cast<uint8_t>(sprite);
}

// The same for a named map, whose cells are indices of sprites, or TileMap::empty.
inline int map_cell(const TileMap& tiles, Point cell) {
    const bool inside = Rect{0, 0, tiles.width, tiles.height}.contains(cell);
    return inside ? tiles.cells[cell.y * tiles.width + cell.x] : TileMap::empty;
}

inline void set_map_cell(TileMap& tiles, Point cell, int sprite) {
    if (Rect{0, 0, tiles.width, tiles.height}.contains(cell))
        tiles.cells[cell.y * tiles.width + cell.x] = static_cast<int16_t>(sprite);
}

}  // namespace mote
