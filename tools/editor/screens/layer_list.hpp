// Chooses, adds, renames, reorders, deletes and hides the layers of the chosen map.
#pragma once

#include <set>

#include "tools/editor/screens/editor_context.hpp"

namespace mote::editor {

class LayerList {
public:
    void take_keys(EditorContext& context);
    // Draws the list at the top of `area`, with the top layer first. Returns the y below it.
    int show(EditorContext& context, Rect area);

    bool is_shown(const TileMap& layer) const { return !hidden_.contains(layer.name); }
    void reveal(const TileMap& layer) { hidden_.erase(layer.name); }

private:
    void toggle(const TileMap& layer);

    std::set<std::string> hidden_;
};

}  // namespace mote::editor
