// The sprite editor.
#pragma once

#include "tools/editor/screens/grid_editor.hpp"
#include "tools/editor/screens/tile_strip.hpp"

namespace mote::editor {

class SpritePage {
public:
    void show(EditorContext& context);

private:
    void lay_out(const EditorContext& context);
    void show_picture(EditorContext& context);
    void show_palette(Ui& ui, int blank);
    void show_frames(EditorContext& context);
    void show_frame_buttons(EditorContext& context);
    void show_ticks(EditorContext& context);
    void show_preview(EditorContext& context) const;
    void show_sheet(EditorContext& context);

    GridEditor grid_editor_{Grid::single(ink::white)};
    TileStrip sheet_;
    Cel cel_;
    bool has_onion_skin_ = true;
    bool times_each_frame_ = false;
    // The picture has the room that is left of the palette, and above the foot: the frames or the sheet.
    Rect palette_;
    Rect foot_;
};

}  // namespace mote::editor
