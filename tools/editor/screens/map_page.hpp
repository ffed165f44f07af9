// The map editor.
#pragma once

#include "tools/editor/screens/grid_editor.hpp"
#include "tools/editor/screens/tile_strip.hpp"

namespace mote::editor {

class MapPage {
public:
    void show(EditorContext& context);
    int& tile() { return grid_editor_.pen; }

private:
    GridEditor grid_editor_{0};
    TileStrip tiles_;
};

}  // namespace mote::editor
