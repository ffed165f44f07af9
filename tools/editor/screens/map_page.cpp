#include "tools/editor/screens/map_page.hpp"

#include "runtime/machine/sprites.hpp"

namespace mote::editor {

void MapPage::show(EditorContext& context) {
    Ui& ui = context.ui;
    const Content& content = context.content();
    const int index = context.chosen(Kind::map);
    grid_editor_.pen = std::min(grid_editor_.pen, content.count(Kind::sprite) - 1);
    if (int tile = grid_editor_.pen; tiles_.show(context, tile)) grid_editor_.choose_pen(tile);

    const TileSet tiles(context);
    const auto paint = [&](const Grid& grid, const GridView& view) {
        for_each_point(view.visible() & grid.bounds(), [&](Point p) {
            if (grid.at(p) != grid.blank) tiles.draw(ui, grid.at(p), view.square(p));
        });
    };
    Grid grid = content.map(index);
    const Rect area{0, 25, ui.bounds().right, TileStrip::area(context).top - 1};
    if (grid_editor_.show(context, grid,
                          {index, area, {tile_side, tile_side}, {content.names(Kind::sprite)}, paint}))
        context.draft.edit().set_map(index, grid);
}

HelpLines map_help() {
    return {};
}

}  // namespace mote::editor
