#include "tools/import/tiled_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "runtime/base/limits.hpp"
#include "runtime/base/wrapped.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/machine/map.hpp"
#include "tools/import/pictures.hpp"
#include "tools/import/tiled_tiles.hpp"

namespace mote::tiled {
namespace {

constexpr int longest_frame = 32767;  // In ticks, as a sprite's section allows.
constexpr int no_stack = -1;

// Limits on the work of an import. A map near one of them would not fit in a cart.
constexpr Limit placed_pieces{4 * limit::map_cells.most, "cells covered by tiles"};
constexpr Limit distinct_stacks{1 << 16, "different pieces and overlaps of tiles"};
constexpr Limit stack_depth{64, "tiles over one cell"};
constexpr Limit sprite_pixels{limit::file_size.most, "pixels in the sprites of the tiles"};

// The part of a tile that falls in one cell.
struct Piece {
    const DrawnTile* tile;
    Point cell;    // From the cell at the corner of the tile's place in the map.
    Point corner;  // In the tile's picture.
    std::string name;
};

struct Stack {
    const Piece* top;
    int below;
    int depth;
};

struct Placement {
    Point cell;
    const Piece* piece;
};

// within_cell and cell_at round down, where / and % would round a negative pixel towards zero.
int within_cell(int pixel) {
    return wrapped(pixel, tile_side);
}
int cell_at(int pixel) {
    return (pixel - within_cell(pixel)) / tile_side;
}

Bitmap picture_of(const Piece& piece, size_t frame) {
    return crop(piece.tile->frames[frame].picture, Rect::sized(piece.corner, tile_side, tile_side));
}

bool is_blank(const Piece& piece) {
    for (size_t frame = 0; frame < piece.tile->frames.size(); ++frame) {
        const Bitmap picture = picture_of(piece, frame);
        if (std::ranges::count(picture.pixels, Bitmap::transparent) < std::ssize(picture.pixels))
            return false;
    }
    return true;
}

// `shift` is what is left of the layer's offset after whole cells are taken from it.
std::vector<Piece> cut_into_pieces(const DrawnTile& tile, Point shift, Point cell_size) {
    const Bitmap& picture = tile.frames[0].picture;
    const Point corner = tile.corner + shift;
    const Rect cells =
        Rect::spanning({cell_at(corner.x), cell_at(corner.y)},
                       {cell_at(corner.x + picture.width - 1), cell_at(corner.y + picture.height - 1)});
    const Point off_grid{within_cell(shift.x + tile.offset.x), within_cell(shift.y + tile.offset.y)};
    const std::string name =
        off_grid == Point{} ? tile.name : fmt::format("{}_x{}y{}", tile.name, off_grid.x, off_grid.y);
    const Rect own_place = Rect::sized(shift + tile.offset, cell_size.x, cell_size.y);

    std::vector<Piece> pieces;
    for (int part = 0; part < cells.area(); ++part) {
        const Point cell = cells.corner() + Point{part % cells.width(), part / cells.width()};
        const Point pixel{cell.x * tile_side, cell.y * tile_side};
        Piece piece{&tile, cell, pixel - corner, cells.area() > 1 ? fmt::format("{}_{}", name, part) : name};
        // A blank piece within the tile's own cell is kept for its name and tags, since it may be an
        // invisible wall.
        if (own_place.contains(pixel + Point{tile_side / 2, tile_side / 2}) || !is_blank(piece))
            pieces.push_back(std::move(piece));
    }
    return pieces;
}

void add_once(std::vector<std::string>& list, const std::string& item) {
    if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

Rect joined(Rect a, Rect b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

// All the cells that these touch after a move by some pixels.
Rect moved(Rect cells, Point pixels) {
    return {cells.left + cell_at(pixels.x), cells.top + cell_at(pixels.y), cells.right - cell_at(-pixels.x),
            cells.bottom - cell_at(-pixels.y)};
}

class Converter {
public:
    Converter(const Map& map, int updates_per_second)
        : map_(map), reader_(map), updates_per_second_(updates_per_second) {}

    Layout convert(const std::vector<const Layer*>& layers) {
        for (const Layer* layer : layers) {
            for (const Layer::Chunk& chunk : layer->chunks) include(cells_of(map_, chunk));
        }
        check_size(map_, layout_.area, layers.size());

        const Rect unmoved = layout_.area;
        std::vector<std::vector<Placement>> placements;
        for (const Layer* layer : layers) {
            // A finite map grows by its layers' offsets, as in Tiled, but not by what large tiles hang over
            // its edge. Its corner moves only if there are tiles beyond it.
            const Rect reach = moved(unmoved, layer->offset);
            if (!map_.is_infinite) include({unmoved.left, unmoved.top, reach.right, reach.bottom});
            for (const Placement& each : placements.emplace_back(place_tiles(*layer)))
                if (map_.is_infinite || reach.contains(each.cell)) include(Rect::sized(each.cell, 1, 1));
        }
        if (layout_.area.empty()) layout_.area = {0, 0, 1, 1};
        check_size(map_, layout_.area, layers.size());
        for (size_t i = 0; i < layers.size(); ++i) add_map(layers[i]->name, placements[i]);
        return std::move(layout_);
    }

private:
    void include(Rect cells) { layout_.area = joined(layout_.area, cells); }

    // The pieces of a layer's tiles, in the order in which Tiled draws them.
    std::vector<Placement> place_tiles(const Layer& layer) {
        std::vector<std::pair<Point, uint32_t>> tiles;
        for (const auto& [area, cells] : layer.chunks) {
            for (int i = 0; i < std::ssize(cells); ++i) {
                if ((cells[i] & number_mask) != 0)
                    tiles.emplace_back(area.corner() + Point{i % area.width(), i / area.width()}, cells[i]);
            }
        }
        std::ranges::stable_sort(tiles, {}, [&](const auto& tile) {
            return std::pair{tile.first.y * map_.drawing_order.y, tile.first.x * map_.drawing_order.x};
        });

        std::vector<Placement> placements;
        for (const auto& [at, cell] : tiles) {
            const Point place{cell_at(at.x * map_.cell_size.x + layer.offset.x),
                              cell_at(at.y * map_.cell_size.y + layer.offset.y)};
            for (const Piece& piece : pieces_of(cell, layer)) {
                map_.check(placed_pieces, ++placed_);
                placements.push_back({place + piece.cell, &piece});
            }
        }
        return placements;
    }

    const std::vector<Piece>& pieces_of(uint32_t cell, const Layer& layer) {
        cell &= number_mask | flip_x | flip_y | flip_diagonal;
        const Point shift{within_cell(layer.offset.x), within_cell(layer.offset.y)};
        const auto [entry, is_new] = cut_tiles_.try_emplace({cell, layer.tint, shift.x, shift.y});
        auto& [tile, pieces] = entry->second;
        if (is_new) {
            tile = reader_.read(cell, layer.tint);
            pieces = cut_into_pieces(tile, shift, map_.cell_size);
            map_.check(distinct_stacks, piece_count_ += 1 + pieces.size());
        }
        return pieces;
    }

    void add_map(const std::string& layer_name, const std::vector<Placement>& placements) {
        const Rect area = layout_.area;
        std::vector<int> stacks(area.area(), no_stack);
        bool is_clipped = false;
        for (const auto& [cell, piece] : placements) {
            is_clipped |= !area.contains(cell);
            if (!area.contains(cell)) continue;
            int& stack = stacks[(cell.y - area.top) * area.width() + cell.x - area.left];
            stack = stack_of(piece, stack);
        }
        if (is_clipped) layout_.clipped_layers.push_back(layer_name);

        TileMap tiles{.width = area.width(), .height = area.height()};
        for (const int stack : stacks)
            tiles.cells.push_back(stack == no_stack ? TileMap::empty : sprite_of(stack));
        layout_.maps.push_back(std::move(tiles));
    }

    int stack_of(const Piece* top, int below) {
        const auto [entry, is_new] =
            stack_numbers_.try_emplace({top, below}, static_cast<int>(stacks_.size()));
        if (is_new) {
            stacks_.push_back({top, below, below == no_stack ? 1 : stacks_[below].depth + 1});
            map_.check(stack_depth, stacks_.back().depth);
            map_.check(distinct_stacks, stacks_.size());
        }
        return entry->second;
    }

    int16_t sprite_of(int stack) {
        const auto [entry, is_new] =
            sprite_numbers_.try_emplace(stack, static_cast<int16_t>(layout_.sprites.size()));
        if (!is_new) return entry->second;
        map_.check(limit::sections, layout_.sprites.size() + 1);

        std::vector<const Piece*> pieces;
        for (; stack != no_stack; stack = stacks_[stack].below)
            pieces.insert(pieces.begin(), stacks_[stack].top);
        const DrawnTile& tile = *pieces[0]->tile;
        TileSprite made =
            pieces.size() > 1
                ? TileSprite{}
                : TileSprite{{}, tile.has_own_name, tile.is_embedded, tile.picture_path, tile.id};
        Sprite& sprite = made.sprite;
        for (const Piece* piece : pieces) {
            sprite.name = valid_name(sprite.name.empty() ? piece->name : sprite.name + "_and_" + piece->name);
            for (const std::string& tag : piece->tile->tags) add_once(sprite.tags, tag);
            // Each tile's name becomes a tag, so that `maphit` still finds a coin that the top of a tree
            // overlaps.
            if (pieces.size() > 1 && piece->tile->has_own_name)
                add_once(sprite.tags, valid_name(piece->name));
        }
        draw_frames(pieces, sprite);
        layout_.sprites.push_back(std::move(made));
        return entry->second;
    }

    // The tick at which each frame of a tile ends.
    std::vector<int64_t> frame_ends(const DrawnTile& tile) const {
        std::vector<int64_t> ends;
        ends.reserve(tile.frames.size());
        for (int64_t end = 0; const DrawnTile::Frame& frame : tile.frames)
            ends.push_back(end += ticks_for(frame.milliseconds, updates_per_second_));
        return ends;
    }

    // Tiles that overlap change at different times, so all frames are of one length, and a longer one is
    // repeated.
    void draw_frames(const std::vector<const Piece*>& pieces, Sprite& sprite) {
        constexpr auto most_frames = static_cast<int64_t>(limit::sprite_frames.most);
        std::vector<std::vector<int64_t>> ends;
        int64_t period = 1, step = 0;
        for (const Piece* piece : pieces) {
            ends.push_back(frame_ends(*piece->tile));
            if (ends.back().size() == 1) continue;
            for (const int64_t end : ends.back()) step = std::gcd(step, end);
            period = std::lcm(period, ends.back().back());
            if (period > most_frames * longest_frame)
                map_.refuse(
                    fmt::format("the overlapping animations of {} take too long to repeat", sprite.name));
        }
        // If exact timing would take more frames than a sprite may have, it is rounded.
        if (step > 0)
            sprite.ticks = static_cast<int>(std::max(step, (period + most_frames - 1) / most_frames));

        for (int64_t tick = 0; tick < period; tick += std::max(sprite.ticks, 1)) {
            map_.check(sprite_pixels, pixels_ += tile_side * tile_side);
            Bitmap& frame = sprite.frames.emplace_back(crop({}, {0, 0, tile_side, tile_side}));
            for (size_t i = 0; i < pieces.size(); ++i) {
                const auto end = std::ranges::upper_bound(ends[i], tick % ends[i].back());
                std::ranges::transform(
                    picture_of(*pieces[i], end - ends[i].begin()).pixels, frame.pixels, frame.pixels.begin(),
                    [](uint8_t over, uint8_t under) { return over == Bitmap::transparent ? under : over; });
            }
        }
    }

    const Map& map_;
    TileReader reader_;
    int updates_per_second_;
    Layout layout_;
    // Tiles that have been cut into pieces, by their cell's value, their tint, and their shift across and
    // down.
    std::map<std::tuple<uint32_t, uint32_t, int, int>, std::pair<DrawnTile, std::vector<Piece>>> cut_tiles_;
    std::vector<Stack> stacks_;
    std::map<std::pair<const Piece*, int>, int> stack_numbers_;
    std::map<int, int16_t> sprite_numbers_;  // By the stack.
    size_t placed_ = 0;
    size_t piece_count_ = 0;
    size_t pixels_ = 0;
};

}  // namespace

Layout lay_out(const Map& map, const std::vector<const Layer*>& layers, int updates_per_second) {
    return Converter(map, updates_per_second).convert(layers);
}

Rect cells_of(const Map& map, const Layer::Chunk& chunk) {
    const Point parts{map.cell_size.x / tile_side, map.cell_size.y / tile_side};
    const Rect area = chunk.area;
    return {area.left * parts.x, area.top * parts.y, area.right * parts.x, area.bottom * parts.y};
}

void check_size(const Map& map, Rect area, size_t layers) {
    map.check(limit::map_side, std::max(area.width(), area.height()));
    map.check(limit::map_cells, layers * area.area());
}

}  // namespace mote::tiled
