#include "tools/editor/screens/grid_editor.hpp"

#include <utility>

namespace mote::editor {
namespace {

constexpr int tools_top = 17;
constexpr int most_zoom = 32;

struct ToolButton {
    Icon icon;
    char key;
    std::string_view about;
};

constexpr ToolButton tool_buttons[] = {
    {Icon::pencil, 'b', "pencil (b)"},
    {Icon::eraser, 'e', "eraser (e)"},
    {Icon::fill, 'g', "fill (g)"},
    {Icon::line, 'l', "line (l)"},
    {Icon::box, 'r', "rectangle (r); shift: solid"},
    {Icon::oval, 'c', "circle (c); shift: solid"},
    {Icon::picker, 'i', "picker (i), or right click"},
    {Icon::select, 's', "select (s)"},
};

// Corrects a grid's origin along one axis. A grid that fits the view is centred, and a larger one leaves no
// gap at either edge.
int kept_in_view(int origin, int size, int start, int room) {
    return size <= room ? start + (room - size) / 2 : std::clamp(origin, start + room - size, start);
}

// The top of the leftmost column that has anything in it.
Point first_drawn(const Grid& grid) {
    for (int x = 0; x < grid.width; ++x)
        for (int y = 0; y < grid.height; ++y)
            if (grid.at({x, y}) != grid.blank) return {x, y};
    return {};
}

// Where a view starts so that it shows `place`.
int start_for(int place, int room) {
    return place < room ? 0 : place - room / 2;
}

// Draws bars along the edges of a view, to show which part of the whole it covers.
void draw_scroll_bars(Ui& ui, Rect view, Rect whole) {
    const auto across = [&](int x) { return view.left + (x - whole.left) * view.width() / whole.width(); };
    const auto down = [&](int y) { return view.top + (y - whole.top) * view.height() / whole.height(); };
    if (whole.width() > view.width())
        ui.fill({across(view.left), view.bottom - 1, across(view.right) + 1, view.bottom}, ink::silver);
    if (whole.height() > view.height())
        ui.fill({view.right - 1, down(view.top), view.right, down(view.bottom) + 1}, ink::silver);
}

}  // namespace

bool GridEditor::show(EditorContext& context, int subject, Grid& grid, const Spelling& spelling,
                      const Painter& paint) {
    Ui& ui = context.ui;
    if (subject != subject_ || grid.bounds() != bounds_) {
        subject_ = subject;
        bounds_ = grid.bounds();
        zoom_ = std::clamp(std::min(view_.width() / grid.width, view_.height() / grid.height), usual_zooms_.x,
                           usual_zooms_.y);
        const Point first = first_drawn(grid);
        origin_ = view_.corner() - Point{start_for(first.x * zoom_, view_.width()),
                                         start_for(first.y * zoom_, view_.height())};
        selection_.reset();
        anchor_.reset();
    }
    const Grid before = grid;
    show_tools(ui, grid);
    move_view(ui, grid);
    use_clipboard(context, grid, spelling);
    use_tool(ui, grid);

    Grid shown = grid;
    if (anchor_) draw_shape(ui, shown);
    draw(ui, shown, paint);
    if (const Point place = place_at(ui.pointer()); ui.hover(view_) && bounds_.contains(place)) {
        const int value = grid.at(place);
        ui.hint = std::to_string(place.x) + "," + std::to_string(place.y) + " " +
                  (value == Grid::none ? "empty" : spelling.words[value]);
    }
    return grid != before;
}

void GridEditor::choose_pen(int value) {
    pen = value;
    if (tool_ == Tool::eraser || tool_ == Tool::picker || tool_ == Tool::select) tool_ = Tool::pencil;
}

void GridEditor::show_tools(Ui& ui, Grid& grid) {
    for (int i = 0; i < std::ssize(tool_buttons); ++i) {
        const auto& [icon, key, about] = tool_buttons[i];
        if (ui.button({1 + 8 * i, tools_top}, icon, about, key, tool_ == Tool{i})) tool_ = Tool{i};
    }
    const Rect area = selection_.value_or(bounds_);
    if (ui.button({70, tools_top}, Icon::flip_across, "flip across (h)", 'h')) grid.flip_across(area);
    if (ui.button({78, tools_top}, Icon::flip_down, "flip down (v)", 'v')) grid.flip_down(area);
    if (ui.is_shifted() && ui.arrows() != Point{}) grid.shift(area, ui.arrows());
    if (ui.typed('\x1b')) selection_.reset();
    if (ui.typed(ctrl('a'))) selection_ = bounds_;
}

void GridEditor::move_view(Ui& ui, const Grid& grid) {
    const int step = ui.button({98, tools_top}, Icon::add, "zoom in (= or wheel)", '=') -
                     ui.button({90, tools_top}, Icon::less, "zoom out (- or wheel)", '-') + ui.wheel(view_);
    if (step != 0) {
        const Point middle = view_.corner() + Point{view_.width() / 2, view_.height() / 2};
        const Point fixed = view_.contains(ui.pointer()) ? ui.pointer() : middle, reach = fixed - origin_;
        const int old = std::exchange(zoom_, std::clamp(step > 0 ? zoom_ * 2 : zoom_ / 2, 1, most_zoom));
        origin_ = fixed - Point{reach.x * zoom_ / old, reach.y * zoom_ / old};
    }
    if (ui.dragged(view_, middle_button) || (ui.held(Key::space) && ui.dragged(view_)))
        origin_ = origin_ + ui.motion();
    if (!ui.is_shifted()) origin_ = origin_ - Point{16 * ui.arrows().x, 16 * ui.arrows().y};
    origin_ = {kept_in_view(origin_.x, grid.width * zoom_, view_.left, view_.width()),
               kept_in_view(origin_.y, grid.height * zoom_, view_.top, view_.height())};
}

void GridEditor::use_clipboard(EditorContext& context, Grid& grid, const Spelling& spelling) {
    const Ui& ui = context.ui;
    const Rect area = selection_.value_or(bounds_);
    if (ui.typed(ctrl('c')) || ui.typed(ctrl('x'))) {
        context.copied = spelling.write(grid.part(area));
        context.tell("copied " + std::to_string(area.width()) + "x" + std::to_string(area.height()));
    }
    if (ui.typed(ctrl('x')) || ui.pressed(Key::erase) || ui.typed('\b')) grid.box(area, grid.blank, true);
    if (ui.pasted().empty()) return;

    const Grid pasted = spelling.read(ui.pasted(), grid.blank);
    const Point place = place_at(ui.pointer());
    const bool is_pointed =
        view_.contains(ui.pointer()) && bounds_.contains(place) && pasted.bounds() != bounds_;
    const Point corner = is_pointed ? place : area.corner();
    grid.paste(pasted, corner);
    selection_ = Rect::sized(corner, pasted.width, pasted.height) & bounds_;
    if (selection_->area() < pasted.bounds().area())
        context.tell("not all of " + std::to_string(pasted.width) + "x" + std::to_string(pasted.height) +
                     " fits there");
}

void GridEditor::use_tool(Ui& ui, Grid& grid) {
    const Point place = place_at(ui.pointer());
    if (ui.dragged(view_, right_button) || (tool_ == Tool::picker && ui.dragged(view_))) {
        if (bounds_.contains(place)) pen = grid.at(place);
        return;
    }
    if (ui.clicked(view_) && !ui.held(Key::space)) anchor_ = place;
    // The button may have come up while another page or a dialog was showing.
    if (!ui.dragged(view_) && !ui.released(view_)) anchor_.reset();
    if (!anchor_) return;

    if (tool_ == Tool::pencil || tool_ == Tool::eraser)
        grid.line(*std::exchange(anchor_, place), place, tool_ == Tool::eraser ? grid.blank : pen);
    if (tool_ == Tool::fill && ui.clicked(view_)) grid.flood(place, pen);
    if (tool_ == Tool::select) {
        selection_ = Rect::spanning(*anchor_, place) & bounds_;
        if (selection_->empty()) selection_.reset();
    }
    if (ui.released(view_)) draw_shape(ui, grid);
    if (!ui.dragged(view_)) anchor_.reset();
}

void GridEditor::draw_shape(const Ui& ui, Grid& grid) const {
    const Point place = place_at(ui.pointer());
    if (tool_ == Tool::line) grid.line(*anchor_, place, pen);
    if (tool_ == Tool::box) grid.box(Rect::spanning(*anchor_, place), pen, ui.is_shifted());
    if (tool_ == Tool::oval) grid.oval(Rect::spanning(*anchor_, place), pen, ui.is_shifted());
}

void GridEditor::draw(Ui& ui, const Grid& grid, const Painter& paint) const {
    set_clip(ui.machine, view_);
    ui.fill(view_, ink::black);
    const Rect visible = Rect::spanning(place_at(view_.corner()), place_at({view_.right, view_.bottom}));
    for_each_point(visible & bounds_,
                   [&](Point p) { paint(p, grid.at(p), on_screen(Rect::sized(p, 1, 1))); });

    const auto surround = [&](Rect cells, int colour) {
        const Rect area = on_screen(cells);
        ui.outline(Rect{area.left - 1, area.top - 1, area.right + 1, area.bottom + 1} & whole_screen, colour);
    };
    surround(bounds_, ink::lavender);
    if (const Point place = place_at(ui.pointer()); ui.hover(view_) && bounds_.contains(place))
        surround(Rect::sized(place, 1, 1), ink::white);
    if (selection_)
        ui.outline(on_screen(*selection_) & Rect{-1, -1, screen_side + 1, screen_side + 1}, ink::yellow);
    draw_scroll_bars(ui, view_, on_screen(bounds_));
    set_clip(ui.machine, whole_screen);
}

Point GridEditor::place_at(Point pixel) const {
    const auto cell = [&](int reach) { return reach / zoom_ - (reach % zoom_ < 0); };
    return {cell(pixel.x - origin_.x), cell(pixel.y - origin_.y)};
}

Rect GridEditor::on_screen(Rect cells) const {
    return Rect::sized(origin_ + Point{cells.left * zoom_, cells.top * zoom_}, cells.width() * zoom_,
                       cells.height() * zoom_);
}

bool TileStrip::show(EditorContext& context, int& tile) {
    constexpr int columns = 16, rows = 3;
    constexpr Rect area = Rect::sized({0, 97}, columns * tile_side, rows * tile_side);
    Ui& ui = context.ui;
    const std::vector<std::string> names = context.content().names(Kind::sprite);
    const int count = static_cast<int>(names.size());
    if (count == 0) {
        ui.text("draw a sprite to paint with", {2, 106}, ink::lavender);
        return false;
    }
    const int step = ui.typed('w') - ui.typed('q');
    bool is_chosen = step != 0;
    if (is_chosen) tile = std::clamp(tile + step, 0, count - 1);
    if (std::exchange(last_tile_, tile) != tile)
        first_row_ = std::clamp(first_row_, tile / columns - rows + 1, tile / columns);
    first_row_ = std::clamp(first_row_ - ui.wheel(area), 0, std::max(0, (count - 1) / columns + 1 - rows));

    ui.fill(area, ink::black);
    ui.fill({area.left, area.top - 1, area.right, area.top}, ink::lavender);
    const auto square_of = [&](int i) {
        return Rect::sized({i % columns * tile_side, area.top + (i / columns - first_row_) * tile_side},
                           tile_side, tile_side);
    };
    for (int i = first_row_ * columns; i < std::min(count, (first_row_ + rows) * columns); ++i) {
        draw_tile(context, i, square_of(i));
        ui.hover(square_of(i), names[i] + (count > rows * columns ? " (q w; wheel: more)" : " (q w)"));
        if (!ui.clicked(square_of(i))) continue;
        tile = i;
        is_chosen = true;
    }
    if (tile >= 0) ui.outline(square_of(tile) & area, context.frame % 40 < 20 ? ink::white : ink::yellow);
    return is_chosen;
}

void draw_tile(EditorContext& context, int sprite, Rect square) {
    Machine& machine = context.ui.machine;
    if (context.content().is_numbered) {
        draw_stretched(machine, Rect::sized(sprite_corner(sprite), tile_side, tile_side), square);
    } else {
        draw_stretched(machine, context.content().assets.sprites[sprite].frames[0],
                       {0, 0, tile_side, tile_side}, square);
    }
}

}  // namespace mote::editor
