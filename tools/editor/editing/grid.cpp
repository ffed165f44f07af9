#include "tools/editor/editing/grid.hpp"

#include "runtime/base/text.hpp"
#include "runtime/cart/lines.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/machine/line_walk.hpp"

namespace mote::editor {
namespace {

constexpr Point sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

template <class Shape>
void paint(Grid& grid, Rect area, int value, bool is_solid, Shape is_inside) {
    for_each_point(area & grid.bounds(), [&](Point p) {
        const bool is_edge = !std::ranges::all_of(sides, [&](Point side) { return is_inside(p + side); });
        if (is_inside(p) && (is_solid || is_edge)) grid.set(p, value);
    });
}

// Gives each cell of `area` the value from another place in it, counted from its corner.
template <class Source>
void rearrange(Grid& grid, Rect area, Source source) {
    const Grid old = grid.part(area);
    for_each_point(old.bounds(), [&](Point p) { grid.set(area.corner() + p, old.at(source(p))); });
}

}  // namespace

void Grid::line(Point from, Point to, int value) {
    for (LineWalk walk(from, to, bounds(), LineStyle::bresenham); !walk.done(); walk.advance())
        set(walk.position(), value);
}

void Grid::box(Rect area, int value, bool is_solid) {
    paint(*this, area, value, is_solid, [&](Point p) { return area.contains(p); });
}

void Grid::oval(Rect area, int value, bool is_solid) {
    // The oval is a little smaller than its box, or small circles would come out square.
    const auto reach = [](int from_middle, int size) { return from_middle / (size - (size > 2 ? 0.25 : 0)); };
    paint(*this, area, value, is_solid, [&](Point p) {
        const double x = reach(2 * p.x + 1 - area.left - area.right, area.width());
        const double y = reach(2 * p.y + 1 - area.top - area.bottom, area.height());
        return x * x + y * y <= 1;
    });
}

void Grid::flood(Point start, int value) {
    const int old = at(start);
    if (old == value) return;
    for (std::vector<Point> open{start}; !open.empty();) {
        const Point p = open.back();
        open.pop_back();
        if (!bounds().contains(p) || at(p) != old) continue;
        set(p, value);
        for (const Point side : sides) open.push_back(p + side);
    }
}

Grid Grid::part(Rect area) const {
    Grid result{area.width(), area.height(), blank};
    for_each_point(area, [&](Point p) { result.set(p - area.corner(), at(p)); });
    return result;
}

void Grid::paste(const Grid& other, Point corner) {
    for_each_point(other.bounds(), [&](Point p) { set(corner + p, other.at(p)); });
}

void Grid::shift(Rect area, Point by) {
    rearrange(*this, area, [&](Point p) {
        return Point{wrapped(p.x - by.x, area.width()), wrapped(p.y - by.y, area.height())};
    });
}

void Grid::flip_across(Rect area) {
    rearrange(*this, area, [&](Point p) { return Point{area.width() - 1 - p.x, p.y}; });
}

void Grid::flip_down(Rect area) {
    rearrange(*this, area, [&](Point p) { return Point{p.x, area.height() - 1 - p.y}; });
}

Spelling Spelling::of_colours() {
    Spelling spelling{.is_spaced = false};
    for (int colour = 0; colour < 16; ++colour) spelling.words.emplace_back(1, digit_text(colour));
    return spelling;
}

std::string Spelling::write(const Grid& grid) const {
    std::string text;
    for_each_point(grid.bounds(), [&](Point p) {
        text += grid.at(p) == Grid::none ? "." : words[grid.at(p)];
        text += p.x + 1 == grid.width ? "\n" : is_spaced ? " " : "";
    });
    return text;
}

Grid Spelling::read(std::string_view text, int16_t blank) const {
    const NameIndex known(words);
    const std::string lower = lower_case(text);
    std::vector<std::vector<std::string_view>> rows;
    size_t width = 0;
    for (const Line& line : split_lines("the clipboard", lower)) {
        if (line.is_blank() || line.is_comment() || line.text.starts_with("==")) continue;
        auto& row = rows.emplace_back(line.words());
        if (!is_spaced) {
            std::string_view first_frame = row[0];
            for (row.clear(); !first_frame.empty();) row.push_back(take_character(first_frame).text);
        }
        width = std::max(width, row.size());
    }
    if (rows.empty() || !limit::map_cells.allows(width * rows.size())) throw Refusal("no rows to paste");

    Grid grid{static_cast<int>(width), static_cast<int>(rows.size()), blank};
    for_each_point(grid.bounds(), [&](Point p) {
        if (p.x >= std::ssize(rows[p.y]) || rows[p.y][p.x] == ".") return;
        const std::optional<int> value = known.find(rows[p.y][p.x]);
        if (!value) throw Refusal("cannot paste " + quote(rows[p.y][p.x]));
        grid.set(p, *value);
    });
    return grid;
}

}  // namespace mote::editor
