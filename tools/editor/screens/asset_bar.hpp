#pragma once

#include "tools/editor/screens/editor_context.hpp"

namespace mote::editor {

// The row that chooses an asset, and adds, duplicates, renames, resizes and deletes them.
// Gives whether there is one to show.
bool show_asset_bar(EditorContext& context, Kind kind);

}  // namespace mote::editor
