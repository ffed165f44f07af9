#include "tools/editor/screens/map_page.hpp"

#include <algorithm>
#include <utility>

#include "runtime/machine/map.hpp"

namespace mote::editor {

// The pen keeps its sprites when they are reordered or renamed, and loses those that are deleted.
void MapPage::follow_sprites(const Content& content) {
    const std::vector<std::string> names = content.names(Kind::sprite);
    if (names == sprites_) return;
    const std::vector<std::string> old = std::exchange(sprites_, names);
    const NameIndex places(names);
    Grid& pen = grid_editor_.pen;
    for (int16_t& cell : pen.cells)
        if (cell >= 0)
            cell = static_cast<int16_t>(
                places.find(old[cell]).value_or(old.size() == names.size() ? cell : Grid::none));
    // A numbered map's sprite 0 is an empty cell.
    if (!names.empty() && std::ranges::max(pen.cells) < 0) pen = Grid::single(content.is_numbered ? 1 : 0);
}

void MapPage::reveal(const TileMap& layer) {
    layers_.reveal(layer);
    shows_objects_ = true;
}

void MapPage::show_strip(EditorContext& context) {
    const Grid chosen =
        is_placing()
            ? Grid::single(context.content().find(Kind::sprite, objects_.next_class()).value_or(Grid::none))
            : grid_editor_.pen;
    const std::optional<Grid> block = tiles_.show(context, chosen);
    if (block)
        is_placing() ? objects_.choose_sprite(context, block->at({})) : grid_editor_.choose_pen(*block);
}

// Returns what is left of the area.
Rect MapPage::show_panel(EditorContext& context, Rect area) {
    constexpr int least_width = 72;
    Ui& ui = context.ui;
    const bool is_open = has_panel_.value_or(area.width() >= 2 * screen_side + least_width);
    if (ui.button({108, 17}, Icon::object, "objects (o)", 'o', is_placing()))
        grid_editor_.tool = GridEditor::Tool::other;
    if (ui.button({area.right - 9, 17}, Icon::layers, "layers and objects panel (y)", 'y', is_open))
        has_panel_ = !is_open;
    layers_.take_keys(context);
    if (!is_open) {
        objects_.follow(context, is_placing());
        return area;
    }

    const Rect side{area.right - std::clamp(area.width() / 4, least_width, 120) + 2, area.top, area.right - 1,
                    area.bottom - 1};
    const int top = layers_.show(context, side) + 2;
    objects_.follow(context, is_placing());
    if (ui.button({side.left, top}, shows_objects_ ? Icon::eye : Icon::shut_eye,
                  "show or hide the objects")) {
        shows_objects_ = !shows_objects_;
        if (is_placing()) grid_editor_.tool = GridEditor::Tool::pencil;
    }
    ui.text("objects", {side.left + 9, top + 1}, ink::lavender);
    if (const std::optional<Point> cell =
            objects_.show_list(context, {side.left, top, side.right, side.bottom})) {
        grid_editor_.tool = GridEditor::Tool::other;
        grid_editor_.bring_into_view(*cell);
    }
    return {area.left, area.top, side.left - 2, area.bottom};
}

// Says what a click would put where, if there is room beside the tools.
void MapPage::show_pen(EditorContext& context) const {
    const Grid& pen = grid_editor_.pen;
    std::string words = is_placing() ? "new objects: " + objects_.next_class()
                        : pen.cells.size() > 1
                            ? std::to_string(pen.width) + "x" + std::to_string(pen.height) + " stamp"
                        : pen.at({}) >= 0 ? sprites_[pen.at({})]
                                          : "empty";
    const Content& content = context.content();
    if (const int map = context.chosen(Kind::map); !is_placing() && content.layers(map).size() > 1)
        words += " on " + content.assets.maps[map].name;
    Ui& ui = context.ui;
    ui.clip({0, 17, ui.bounds().right - 10, 24});
    ui.text(words, {122, 18}, ink::lavender);
    ui.clip(ui.bounds());
}

// Where the chosen layer has nothing, the user means what can be seen there.
Grid MapPage::pick(const Content& content, int map, Rect cells) const {
    Grid block = content.map(map).part(cells);
    if (content.is_numbered || !block.is_blank()) return block;
    for (const int layer : content.layers(map)) {
        if (!layers_.is_shown(content.assets.maps[layer])) continue;
        if (Grid other = content.map(layer).part(cells); !other.is_blank()) block = std::move(other);
    }
    return block;
}

void MapPage::paint(EditorContext& context, const Grid& chosen, const GridView& view) const {
    const Content& content = context.content();
    const TileSet tiles(context);
    const auto draw = [&](int width, int height, std::span<const int16_t> cells) {
        for_each_point(view.visible() & Rect{0, 0, width, height}, [&](Point p) {
            if (const int tile = cells[p.y * width + p.x]; tile != chosen.blank)
                tiles.draw(context.ui, tile, view.square(p));
        });
    };
    if (content.is_numbered) return draw(chosen.width, chosen.height, chosen.cells);
    for (const int index : content.layers(context.chosen(Kind::map))) {
        const TileMap& layer = content.assets.maps[index];
        if (layers_.is_shown(layer))
            draw(layer.width, layer.height, index == context.chosen(Kind::map) ? chosen.cells : layer.cells);
    }
    if (shows_objects_) objects_.draw(context, view, is_placing());
}

void MapPage::show(EditorContext& context) {
    const Content& content = context.content();
    follow_sprites(content);
    show_strip(context);
    Rect area{0, 25, context.ui.bounds().right, TileStrip::area(context).top - 1};
    if (!content.is_numbered) area = show_panel(context, area);
    shows_objects_ |= is_placing();
    if (is_placing()) objects_.use(context, grid_editor_.view());

    const int index = context.chosen(Kind::map);
    Grid grid = content.map(index);
    const GridEditor::Scene scene{
        .subject = content.base_of(index),
        .area = area,
        .usual_zooms = {tile_side, tile_side},
        .spelling = {sprites_},
        .paint = [&](const Grid& shown, const GridView& view) { paint(context, shown, view); },
        .pick = [&](Rect cells) { return pick(content, index, cells); }};
    if (grid_editor_.show(context, grid, scene)) {
        context.draft.edit().set_map(index, grid);
        if (!content.is_numbered) layers_.reveal(content.assets.maps[index]);  // Nothing is changed unseen.
    }
    show_pen(context);
}

HelpLines map_help() {
    return {{"", "maps"},
            {"right", "drag to take a stamp"},
            {"drag", "in the tiles, too"},
            {"y", "panel of layers"},
            {", .", "layer below, above"},
            {"n", "new layer"},
            {"< >", "move it down, up"},
            {"t", "hide or show it"},
            {"", "objects"},
            {"o", "the object tool"},
            {"click", "place one, or select"},
            {"+shift", "select several"},
            {"drag", "draw, move, resize"},
            {"+ctrl", "off the grid"},
            {"enter", "class and properties"},
            {"p d", "place, duplicate here"},
            {"ctrl+c v", "copy, paste; del too"},
            {"shift+arr", "move by a pixel"}};
}

}  // namespace mote::editor
