// A song as a list of its patterns: which sound each channel plays, and where the loop is.
#pragma once

#include "tools/editor/music/song_edits.hpp"
#include "tools/editor/screens/music_controls.hpp"

namespace mote::editor {

class PatternList {
public:
    void take_keys(EditorContext& context, SongCursor& cursor);
    // The top row of `area` is for buttons, and is shared with the page's.
    void show(EditorContext& context, SongCursor& cursor, Rect area, bool has_keys);
    void mark_loop(EditorContext& context, int song, int pattern, LoopEnd which);

private:
    void show_buttons(EditorContext& context, SongCursor& cursor, Point corner);
    void show_marks(EditorContext& context, SongCursor& cursor, const PatternData& pattern, int index,
                    Rect row);

    LoopMarker marker_;
    int first_ = 0;  // The first pattern in view.
    int seen_ = 0;   // The cursor is brought into view when it leaves this pattern.
};

}  // namespace mote::editor
