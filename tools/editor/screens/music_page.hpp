// The page that edits the chosen song.
#pragma once

#include "tools/editor/screens/editor_context.hpp"
#include "tools/editor/screens/help.hpp"

namespace mote::editor {

class MusicPage {
public:
    void show(EditorContext& context);

private:
    void show_buttons(EditorContext& context, std::vector<PatternData>& patterns);
    void show_row(EditorContext& context, std::vector<PatternData>& patterns, int row);
    void choose_sound(EditorContext& context, int current) const;

    Point cursor_;  // A channel and a pattern.
    int first_ = 0;
};

}  // namespace mote::editor
