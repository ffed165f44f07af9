// A block of cells that the drawing tools paint with. One colour or tile is a block of 1x1.
//
// A stroke lays copies of the block side by side from where it began, so that they never overlap. The tools
// therefore draw their shapes in whole copies.
#pragma once

#include <functional>

#include "tools/editor/editing/grid.hpp"

namespace mote::editor {

// Where the block has blank cells, the grid stays as it is, unless the block has nothing else.
class Stamp {
public:
    // One copy of the block has its corner at `origin`.
    Stamp(const Grid& block, Point origin);

    void put(Grid& grid, Rect area) const;  // Covers the area.
    void line(Grid& grid, Point from, Point to) const;
    void box(Grid& grid, Rect area, bool is_solid) const;
    void oval(Grid& grid, Rect area, bool is_solid) const;
    void flood(Grid& grid, Point start) const;

private:
    Point copy_at(Point place) const;
    Rect copies_in(Rect area) const;
    void put_cell(Grid& grid, Point place) const;
    void put_copies(Grid& grid, Rect limit, const std::function<void(Grid& copies)>& mark) const;

    const Grid& block_;
    Point first_;  // The corner of the copy that covers the corner of the grid.
    bool is_blank_;
};

}  // namespace mote::editor
