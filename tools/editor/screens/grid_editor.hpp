// The drawing tools, and the view that they work in. Sprites and maps each have one.
#pragma once

#include "tools/editor/screens/editor_context.hpp"
#include "tools/editor/screens/help.hpp"

namespace mote::editor {

// Where a grid is on the canvas.
struct GridView {
    Rect area;     // What can be seen.
    Point origin;  // The grid's corner.
    int zoom = 1;  // Pixels along the side of a cell.

    Point place_at(Point pixel) const;
    Rect on_screen(Rect cells) const;
    Rect square(Point place) const { return on_screen(Rect::sized(place, 1, 1)); }
    Rect visible() const {
        return Rect::spanning(place_at(area.corner()), place_at({area.right, area.bottom}));
    }
};

class GridEditor {
public:
    struct Scene {
        int subject = 0;  // Identifies the asset. The zoom and the selection are reset when it changes.
        Rect area;
        Point usual_zooms;  // Until the user zooms, cells are as large as fits, from `x` to `y` pixels.
        Spelling spelling;
        std::function<void(const Grid&, const GridView&)> paint;  // Draws the cells, over a chequer.
        // If it is given, it picks up a block of cells as a stamp, and the pen shows under the pointer.
        std::function<Grid(Rect cells)> pick{};
    };

    // With `other`, the page has a tool of its own, and the editor only shows the grid.
    enum class Tool { pencil, eraser, fill, line, box, oval, picker, select, other };

    explicit GridEditor(Grid first_pen) : pen(std::move(first_pen)) {}

    // Draws the editor and handles its input. Returns whether it changed `grid`.
    bool show(EditorContext& context, Grid& grid, const Scene& scene);

    void choose_pen(Grid block);  // Also leaves a tool that does not draw with it.
    const GridView& view() const { return view_; }
    void bring_into_view(Point place);

    Tool tool = Tool::pencil;
    Grid pen;

private:
    void fit_view(const Grid& grid, const Scene& scene);
    void show_tools(Ui& ui, Grid& grid);
    void move_view(Ui& ui, const Grid& grid);
    void use_clipboard(EditorContext& context, Grid& grid, const Spelling& spelling);
    bool pick_up(const Ui& ui, const Grid& grid, const Scene& scene);
    void use_tool(Ui& ui, Grid& grid);
    void draw_shape(const Ui& ui, Grid& grid) const;
    void draw(Ui& ui, Grid grid, const Scene& scene) const;
    bool uses_pen() const;

    GridView view_;
    int subject_ = -1;
    Rect bounds_;
    bool is_zoomed_ = false;        // By the user.
    std::optional<Point> anchor_;   // Where the stroke began, during one.
    Point reached_;                 // Where it had got to in the last frame.
    std::optional<Point> picking_;  // The first corner of a block that is being picked up.
    std::optional<Rect> selection_;
};

}  // namespace mote::editor
