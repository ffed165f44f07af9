#include "tools/editor/editing/stamp.hpp"

namespace mote::editor {
namespace {

constexpr int marked = -2;  // No colour or tile.

}  // namespace

Stamp::Stamp(const Grid& block, Point origin)
    : block_(block),
      first_{-wrapped(-origin.x, block.width), -wrapped(-origin.y, block.height)},
      is_blank_(block.is_blank()) {}

Point Stamp::copy_at(Point place) const {
    return {floor_quotient(place.x - first_.x, block_.width),
            floor_quotient(place.y - first_.y, block_.height)};
}

Rect Stamp::copies_in(Rect area) const {
    return Rect::spanning(copy_at(area.corner()), copy_at({area.right - 1, area.bottom - 1}));
}

void Stamp::put_cell(Grid& grid, Point place) const {
    const int value = block_.at({(place.x - first_.x) % block_.width, (place.y - first_.y) % block_.height});
    if (value != block_.blank || is_blank_) grid.set(place, value);
}

void Stamp::put(Grid& grid, Rect area) const {
    for_each_point(area & grid.bounds(), [&](Point p) { put_cell(grid, p); });
}

void Stamp::put_copies(Grid& grid, Rect limit, const std::function<void(Grid& copies)>& mark) const {
    const Rect all = copies_in(grid.bounds());
    Grid copies{all.width(), all.height()};
    mark(copies);
    for_each_point(all, [&](Point copy) {
        if (copies.at(copy) != marked) return;
        const Point corner = first_ + Point{copy.x * block_.width, copy.y * block_.height};
        put(grid, Rect::sized(corner, block_.width, block_.height) & limit);
    });
}

void Stamp::line(Grid& grid, Point from, Point to) const {
    put_copies(grid, grid.bounds(), [&](Grid& copies) { copies.line(copy_at(from), copy_at(to), marked); });
}

void Stamp::box(Grid& grid, Rect area, bool is_solid) const {
    put_copies(grid, area, [&](Grid& copies) { copies.box(copies_in(area), marked, is_solid); });
}

void Stamp::oval(Grid& grid, Rect area, bool is_solid) const {
    put_copies(grid, area, [&](Grid& copies) { copies.oval(copies_in(area), marked, is_solid); });
}

void Stamp::flood(Grid& grid, Point start) const {
    Grid flooded = grid;
    flooded.flood(start, marked);
    for_each_point(grid.bounds(), [&](Point p) {
        if (flooded.at(p) == marked) put_cell(grid, p);
    });
}

}  // namespace mote::editor
