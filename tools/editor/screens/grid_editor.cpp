#include "tools/editor/screens/grid_editor.hpp"

#include <utility>

#include "tools/editor/editing/stamp.hpp"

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

Point GridView::place_at(Point pixel) const {
    return {floor_quotient(pixel.x - origin.x, zoom), floor_quotient(pixel.y - origin.y, zoom)};
}

Rect GridView::on_screen(Rect cells) const {
    return Rect::sized(origin + Point{cells.left * zoom, cells.top * zoom}, cells.width() * zoom,
                       cells.height() * zoom);
}

void GridEditor::fit_view(const Grid& grid, const Scene& scene) {
    const Rect area = view_.area = scene.area;
    const bool is_new = scene.subject != subject_ || grid.bounds() != bounds_;
    is_zoomed_ &= !is_new;
    if (!is_zoomed_)
        view_.zoom = std::clamp(std::min(area.width() / grid.width, area.height() / grid.height),
                                scene.usual_zooms.x, scene.usual_zooms.y);
    if (!is_new) return;
    subject_ = scene.subject;
    bounds_ = grid.bounds();
    const Point first = first_drawn(grid);
    view_.origin = area.corner() - Point{start_for(first.x * view_.zoom, area.width()),
                                         start_for(first.y * view_.zoom, area.height())};
    selection_.reset();
    anchor_.reset();
}

bool GridEditor::show(EditorContext& context, Grid& grid, const Scene& scene) {
    Ui& ui = context.ui;
    const Spelling& spelling = scene.spelling;
    fit_view(grid, scene);
    const Grid before = grid;
    show_tools(ui, grid);
    move_view(ui, grid);
    if (tool == Tool::other) {
        selection_.reset();
        anchor_.reset();
        picking_.reset();
    } else {
        use_clipboard(context, grid, spelling);
        if (!pick_up(ui, grid, scene)) use_tool(ui, grid);
    }
    draw(ui, grid, scene);
    if (const Point place = view_.place_at(ui.pointer());
        ui.hover(view_.area) && bounds_.contains(place) && tool != Tool::other) {
        const int value = grid.at(place);
        ui.hint = std::to_string(place.x) + "," + std::to_string(place.y) + " " +
                  (value == Grid::none ? "empty" : spelling.words[value]);
    }
    return grid != before;
}

bool GridEditor::uses_pen() const {
    return tool != Tool::eraser && tool < Tool::picker;
}

void GridEditor::choose_pen(Grid block) {
    pen = std::move(block);
    if (!uses_pen()) tool = Tool::pencil;
}

void GridEditor::bring_into_view(Point place) {
    const Rect area = view_.area, square = view_.square(place);
    if ((square & area) == square) return;
    view_.origin =
        view_.origin + area.corner() + Point{area.width() / 2, area.height() / 2} - square.corner();
}

void GridEditor::show_tools(Ui& ui, Grid& grid) {
    for (int i = 0; i < std::ssize(tool_buttons); ++i) {
        const auto& [icon, key, about] = tool_buttons[i];
        if (ui.button({1 + 8 * i, tools_top}, icon, about, key, tool == Tool{i})) tool = Tool{i};
    }
    if (tool == Tool::other) return;
    const Rect area = selection_.value_or(bounds_);
    if (ui.button({70, tools_top}, Icon::flip_across, "flip across (h)", 'h')) grid.flip_across(area);
    if (ui.button({78, tools_top}, Icon::flip_down, "flip down (v)", 'v')) grid.flip_down(area);
    if (ui.is_shifted() && ui.arrows() != Point{}) grid.shift(area, ui.arrows());
    if (ui.typed('\x1b')) selection_.reset();
    if (ui.typed(ctrl('a'))) selection_ = bounds_;
}

void GridEditor::move_view(Ui& ui, const Grid& grid) {
    const int step = ui.button({98, tools_top}, Icon::add, "zoom in (= or wheel)", '=') -
                     ui.button({90, tools_top}, Icon::less, "zoom out (- or wheel)", '-') +
                     ui.wheel(view_.area);
    if (step != 0) {
        const Point middle = view_.area.corner() + Point{view_.area.width() / 2, view_.area.height() / 2};
        const Point fixed = view_.area.contains(ui.pointer()) ? ui.pointer() : middle,
                    reach = fixed - view_.origin;
        const int old =
            std::exchange(view_.zoom, std::clamp(step > 0 ? view_.zoom * 2 : view_.zoom / 2, 1, most_zoom));
        is_zoomed_ = true;
        view_.origin = fixed - Point{reach.x * view_.zoom / old, reach.y * view_.zoom / old};
    }
    if (ui.dragged(view_.area, middle_button) || (ui.held(Key::space) && ui.dragged(view_.area)))
        view_.origin = view_.origin + ui.motion();
    if (!ui.is_shifted()) view_.origin = view_.origin - Point{16 * ui.arrows().x, 16 * ui.arrows().y};
    view_.origin = {
        kept_in_view(view_.origin.x, grid.width * view_.zoom, view_.area.left, view_.area.width()),
        kept_in_view(view_.origin.y, grid.height * view_.zoom, view_.area.top, view_.area.height())};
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
    const Point place = view_.place_at(ui.pointer());
    const bool is_pointed =
        view_.area.contains(ui.pointer()) && bounds_.contains(place) && pasted.bounds() != bounds_;
    const Point corner = is_pointed ? place : area.corner();
    grid.paste(pasted, corner);
    selection_ = Rect::sized(corner, pasted.width, pasted.height) & bounds_;
    if (selection_->area() < pasted.bounds().area())
        context.tell("not all of " + std::to_string(pasted.width) + "x" + std::to_string(pasted.height) +
                     " fits there");
}

// Returns whether the user is picking.
bool GridEditor::pick_up(const Ui& ui, const Grid& grid, const Scene& scene) {
    if (!ui.dragged(view_.area, right_button) && (tool != Tool::picker || !ui.dragged(view_.area))) {
        if (std::exchange(picking_, {}) && pen.cells.size() > 1) choose_pen(pen);
        return false;
    }
    const Point place = view_.place_at(ui.pointer());
    if (!picking_ || !scene.pick) picking_ = place;
    if (const Rect area = Rect::spanning(*picking_, place) & bounds_; !area.empty())
        pen = scene.pick ? scene.pick(area) : grid.part(area);
    return true;
}

void GridEditor::use_tool(Ui& ui, Grid& grid) {
    const Point place = view_.place_at(ui.pointer());
    if (ui.clicked(view_.area) && !ui.held(Key::space)) anchor_ = reached_ = place;
    // The button may have come up while another page or a dialog was showing.
    if (!ui.dragged(view_.area) && !ui.released(view_.area)) anchor_.reset();
    if (!anchor_) return;

    const Point from = std::exchange(reached_, place);
    if (tool == Tool::pencil) Stamp(pen, *anchor_).line(grid, from, place);
    if (tool == Tool::eraser) grid.line(from, place, grid.blank);
    if (tool == Tool::fill && ui.clicked(view_.area)) Stamp(pen, place).flood(grid, place);
    if (tool == Tool::select) {
        selection_ = Rect::spanning(*anchor_, place) & bounds_;
        if (selection_->empty()) selection_.reset();
    }
    if (ui.released(view_.area)) draw_shape(ui, grid);
    if (!ui.dragged(view_.area)) anchor_.reset();
}

void GridEditor::draw_shape(const Ui& ui, Grid& grid) const {
    if (!anchor_) return;
    const Point place = view_.place_at(ui.pointer());
    const Rect area = Rect::spanning(*anchor_, place);
    if (tool == Tool::line) Stamp(pen, *anchor_).line(grid, *anchor_, place);
    if (tool == Tool::box) Stamp(pen, area.corner()).box(grid, area, ui.is_shifted());
    if (tool == Tool::oval) Stamp(pen, area.corner()).oval(grid, area, ui.is_shifted());
}

// Draws the grid as it would be after a click, or at the end of the stroke.
void GridEditor::draw(Ui& ui, Grid grid, const Scene& scene) const {
    const Point place = view_.place_at(ui.pointer());
    const bool is_pointed = ui.hover(view_.area) && bounds_.contains(place) && tool != Tool::other;
    const bool shows_pen = is_pointed && scene.pick && uses_pen() && !ui.is_pointer_down();
    const Rect cursor = shows_pen ? Rect::sized(place, pen.width, pen.height)
                                  : Rect::spanning(picking_.value_or(place), place);
    if (shows_pen) Stamp(pen, place).put(grid, cursor);
    draw_shape(ui, grid);

    const Rect whole = view_.on_screen(bounds_);
    ui.clip(view_.area);
    ui.fill(view_.area, ink::black);
    // A cell holds four squares, so that none is taken for a grey pixel.
    ui.chequer(whole, std::max(view_.zoom, 4));
    ui.outline(grown(whole, 1), ink::lavender);
    scene.paint(grid, view_);
    if (is_pointed || picking_) ui.outline(grown(view_.on_screen(cursor & bounds_), 1), ink::white);
    if (selection_) ui.outline(view_.on_screen(*selection_), ink::yellow);
    draw_scroll_bars(ui, view_.area, whole);
    ui.clip(ui.bounds());
}

HelpLines drawing_help() {
    return {{"", "sprites and maps"},
            {"b e g", "pencil, eraser, fill"},
            {"l r c", "line, box, circle"},
            {"shift", "makes shapes solid"},
            {"i, right", "pick from the picture"},
            {"s", "select; esc: nothing"},
            {"ctrl+c x", "copy, cut; del clears"},
            {"ctrl+v", "paste"},
            {"h v", "flip across, down"},
            {"arrows", "pan; or space+drag"},
            {"+shift", "shift the picture"},
            {"- = wheel", "zoom"},
            {"q w", "colour or tile"}};
}

}  // namespace mote::editor
