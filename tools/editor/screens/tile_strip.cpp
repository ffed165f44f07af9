#include "tools/editor/screens/tile_strip.hpp"

#include <utility>

#include "runtime/machine/sprites.hpp"

namespace mote::editor {
namespace {

constexpr int strip_columns = 16;
constexpr int bank_pitch = strip_columns * tile_side + 4;

int rows_for(int tiles) {
    return (tiles + strip_columns - 1) / strip_columns;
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

bool TileStrip::show(EditorContext& context, int& tile) {
    Ui& ui = context.ui;
    const Rect strip = area(context);
    const std::vector<std::string> names = context.content().names(Kind::sprite);
    const int count = static_cast<int>(names.size());
    if (count == 0) {
        ui.text("draw a sprite to paint with", strip.corner() + Point{2, 9}, ink::lavender);
        return false;
    }
    const int bank_rows = strip.height() / tile_side, rows = bank_rows * ((strip.width() + 4) / bank_pitch);
    const int step = ui.typed('w') - ui.typed('q');
    bool is_chosen = step != 0;
    if (is_chosen) tile = std::clamp(tile + step, 0, count - 1);
    if (std::exchange(last_tile_, tile) != tile)
        first_row_ = std::clamp(first_row_, tile / strip_columns - rows + 1, tile / strip_columns);
    first_row_ = std::clamp(first_row_ - ui.wheel(strip), 0, std::max(0, rows_for(count) - rows));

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
        if (i == tile) ui.outline(square, ink::yellow);
        if (ui.hover(square))
            ui.hint = names[i] + (rows_for(count) > rows ? " (q w; wheel: more)" : " (q w)");
        if (!ui.clicked(square)) continue;
        tile = i;
        is_chosen = true;
    }
    return is_chosen;
}

}  // namespace mote::editor
