// The map editor: the layers drawn over one another, the tile strip, and a panel of layers and objects.
#pragma once

#include "tools/editor/screens/layer_list.hpp"
#include "tools/editor/screens/object_tool.hpp"
#include "tools/editor/screens/tile_strip.hpp"

namespace mote::editor {

class MapPage {
public:
    void show(EditorContext& context);
    void reveal(const TileMap& layer);  // With its objects.

private:
    bool is_placing() const { return grid_editor_.tool == GridEditor::Tool::other; }
    void follow_sprites(const Content& content);
    void show_strip(EditorContext& context);
    Rect show_panel(EditorContext& context, Rect area);
    void show_pen(EditorContext& context) const;
    Grid pick(const Content& content, int map, Rect cells) const;
    void paint(EditorContext& context, const Grid& chosen, const GridView& view) const;

    GridEditor grid_editor_{Grid::single(Grid::none)};
    TileStrip tiles_;
    LayerList layers_;
    ObjectTool objects_;
    std::vector<std::string> sprites_;  // The names that the pen's cells stand for.
    bool shows_objects_ = true;
    std::optional<bool> has_panel_;  // Until the user says, it is there if the canvas is wide.
};

}  // namespace mote::editor
