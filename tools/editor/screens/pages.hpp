// The pages for sprites and maps. Each draws and changes the asset of its kind that is chosen in the
// EditorContext.
#pragma once

#include "tools/editor/screens/grid_editor.hpp"

namespace mote::editor {

class SpritePage {
public:
    void show(EditorContext& context);

private:
    void show_picture(EditorContext& context);
    void show_palette(Ui& ui, int blank);
    void show_frames(EditorContext& context);
    void show_frame_buttons(EditorContext& context);
    void show_sheet(EditorContext& context);

    GridEditor grid_editor_{{0, 25, 96, 96}, {1, 16}, ink::white};
    TileStrip sheet_;
    Cel cel_;
    bool has_onion_skin_ = true;
};

class MapPage {
public:
    void show(EditorContext& context);
    int& tile() { return grid_editor_.pen; }

private:
    GridEditor grid_editor_{{0, 25, screen_side, 96}, {tile_side, tile_side}, 0};
    TileStrip tiles_;
};

}  // namespace mote::editor
