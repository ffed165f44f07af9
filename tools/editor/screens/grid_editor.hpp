// The drawing tools, and the view that they work in. Sprites and maps each have one.
#pragma once

#include "tools/editor/screens/editor_context.hpp"

namespace mote::editor {

class GridEditor {
public:
    // Draws the cell at a place of the grid, with its value, into a square of the screen.
    using Painter = std::function<void(Point place, int value, Rect square)>;

    // Until the user zooms, cells are as large as fits, from `usual_zooms.x` to `usual_zooms.y` pixels.
    GridEditor(Rect view, Point usual_zooms, int first_pen)
        : pen(first_pen), view_(view), usual_zooms_(usual_zooms) {}

    // Draws the editor and handles its input. Returns whether it changed `grid`. `subject` identifies the
    // asset, and the zoom and selection are reset when it changes.
    bool show(EditorContext& context, int subject, Grid& grid, const Spelling& spelling,
              const Painter& paint);

    void choose_pen(int value);

    int pen;

private:
    enum class Tool { pencil, eraser, fill, line, box, oval, picker, select };

    void show_tools(Ui& ui, Grid& grid);
    void move_view(Ui& ui, const Grid& grid);
    void use_clipboard(EditorContext& context, Grid& grid, const Spelling& spelling);
    void use_tool(Ui& ui, Grid& grid);
    void draw_shape(const Ui& ui, Grid& grid) const;
    void draw(Ui& ui, const Grid& grid, const Painter& paint) const;
    Point place_at(Point pixel) const;
    Rect on_screen(Rect cells) const;

    Rect view_;
    Point usual_zooms_;
    int subject_ = -1;
    Rect bounds_;
    int zoom_ = 1;
    Point origin_;  // Where the grid's corner is on the screen.
    Tool tool_ = Tool::pencil;
    std::optional<Point> anchor_;  // Set during a stroke.
    std::optional<Rect> selection_;
};

// A scrolling strip of all the cart's sprites, at the foot of a page. `show` returns whether the user has
// just chosen `tile`.
class TileStrip {
public:
    bool show(EditorContext& context, int& tile);

private:
    int first_row_ = 0;
    int last_tile_ = 0;
};

// Draws a sprite as a map shows it: the top left 8x8 pixels of its first frame.
void draw_tile(EditorContext& context, int sprite, Rect square);

}  // namespace mote::editor
