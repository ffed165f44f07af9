#pragma once

#include "tools/editor/screens/editor_context.hpp"

namespace mote::editor {

// The row that chooses an asset, and adds, duplicates, renames, resizes and deletes them.
// Draws the row and handles its input. Returns whether the cart has an asset of this kind to show.
bool show_asset_bar(EditorContext& context, Kind kind);

void ask_new_name(EditorContext& context, Kind kind, int index);

}  // namespace mote::editor
