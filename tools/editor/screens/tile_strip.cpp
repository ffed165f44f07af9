#include "tools/editor/screens/tile_strip.hpp"

#include <utility>

#include "runtime/machine/sprites.hpp"

namespace mote::editor {
namespace {

constexpr int strip_columns = 16;
constexpr int bank_gap = 4;
constexpr int bank_pitch = strip_columns * tile_side + bank_gap;

int rows_for(int tiles) {
    return (tiles + strip_columns - 1) / strip_columns;
}

int banks_in(Rect strip) {
    return (strip.width() + bank_gap) / bank_pitch;
}

}  // namespace

TileSet::TileSet(const EditorContext& context)
    : content_(context.content()), updates_(context.frame / context.frames_per_update) {
    if (!content_.is_numbered) return;
    sheet_ = {screen_side, screen_side};
    for_each_point(whole_screen, [&](Point p) {
        const int colour = pixel_at(content_.rom.data(), p);
        sheet_.pixels.push_back(colour == 0 ? Bitmap::transparent : colour);
    });
}

void TileSet::draw(Ui& ui, int sprite, Rect square) const {
    if (content_.is_numbered)
        return ui.stretch(sheet_, Rect::sized(sprite_corner(sprite), tile_side, tile_side), square);
    ui.stretch(current_frame(content_.assets.sprites[sprite], updates_), {0, 0, tile_side, tile_side},
               square);
}

Rect TileStrip::area(const EditorContext& context) {
    const Rect page = context.page_area();
    const int most = std::min(3 + (context.ui.bounds().bottom - screen_side) / 48, 8);
    const int rows = std::clamp(rows_for(context.content().count(Kind::sprite)), 3, most);
    return {0, page.bottom - rows * tile_side, page.right, page.bottom};
}

std::optional<Grid> TileStrip::take_pointer(const EditorContext& context, Rect strip, int count) {
    const Ui& ui = context.ui;
    const int bank_rows = strip.height() / tile_side;
    const Point pointer{std::clamp(ui.pointer().x, 0, banks_in(strip) * bank_pitch - 1),
                        std::clamp(ui.pointer().y, strip.top, strip.bottom - 1) - strip.top};
    const Point place{std::min(pointer.x % bank_pitch / tile_side, strip_columns - 1),
                      first_row_ + pointer.x / bank_pitch * bank_rows + pointer.y / tile_side};
    const auto tile_at = [](Point p) { return p.y * strip_columns + p.x; };
    if (ui.clicked(strip)) anchor_ = place;
    if (!ui.dragged(strip)) anchor_.reset();
    if (!anchor_ || tile_at(*anchor_) >= count) return std::nullopt;

    const Rect area = Rect::spanning(*anchor_, place) & Rect{0, 0, count, rows_for(count)};
    Grid block{area.width(), area.height(), context.content().is_numbered ? int16_t{0} : Grid::none};
    for_each_point(area, [&](Point p) {
        if (tile_at(p) < count) block.set(p - area.corner(), tile_at(p));
    });
    return block;
}

std::optional<Grid> TileStrip::show(EditorContext& context, const Grid& chosen) {
    Ui& ui = context.ui;
    const Rect strip = area(context);
    const std::vector<std::string> names = context.content().names(Kind::sprite);
    const int count = static_cast<int>(names.size());
    if (count == 0) {
        ui.text("draw a sprite to paint with", strip.corner() + Point{2, 9}, ink::lavender);
        return std::nullopt;
    }
    std::optional<Grid> fresh = take_pointer(context, strip, count);
    if (const int step = ui.typed('w') - ui.typed('q'))
        fresh = Grid::single(std::clamp(chosen.at({}) + step, 0, count - 1));
    const Grid& block = fresh ? *fresh : chosen;

    const int bank_rows = strip.height() / tile_side, rows = bank_rows * banks_in(strip);
    if (const int tile = block.at({}); std::exchange(last_tile_, tile) != tile && tile >= 0)
        first_row_ = std::clamp(first_row_, tile / strip_columns - rows + 1, tile / strip_columns);
    first_row_ = std::clamp(first_row_ - ui.wheel(strip), 0, std::max(0, rows_for(count) - rows));

    std::vector<bool> is_chosen(count);
    for (const int tile : block.cells)
        if (tile >= 0 && tile < count) is_chosen[tile] = true;
    ui.fill(strip, ink::black);
    ui.fill({strip.left, strip.top - 1, strip.right, strip.top}, ink::lavender);
    const TileSet tiles(context);
    for (int i = first_row_ * strip_columns; i < std::min(count, (first_row_ + rows) * strip_columns); ++i) {
        const int row = i / strip_columns - first_row_;
        const Rect square = Rect::sized({row / bank_rows * bank_pitch + i % strip_columns * tile_side,
                                         strip.top + row % bank_rows * tile_side},
                                        tile_side, tile_side);
        ui.chequer(square);
        tiles.draw(ui, i, square);
        if (is_chosen[i]) ui.outline(square, ink::yellow);
        if (ui.hover(square))
            ui.hint = names[i] + (rows_for(count) > rows ? " (q w; wheel: more)" : " (q w)");
    }
    return fresh;
}

}  // namespace mote::editor
