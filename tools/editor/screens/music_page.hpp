// The page that edits the chosen song: its list of patterns, and the tracker for the notes of one of them.
#pragma once

#include "tools/editor/screens/help.hpp"
#include "tools/editor/screens/pattern_list.hpp"
#include "tools/editor/screens/tracker.hpp"

namespace mote::editor {

class MusicPage {
public:
    void show(EditorContext& context);
    void forget_song() { watch_ = {}; }  // The next one is then new, whatever its name.
    // After an undo or a redo, moves the cursor to what has changed in the song or in a sound that it plays.
    // False if nothing has.
    bool reveal_change(EditorContext& context, const Content& before);

private:
    void take_keys(EditorContext& context);
    void show_buttons(EditorContext& context);
    void follow_playing(const SoundPreview& preview);
    void ask_timing(EditorContext& context, const SongPart& part) const;

    AssetWatch watch_;
    SongCursor cursor_;
    PatternList list_;
    Tracker tracker_;
    bool is_in_tracker_ = false;  // The tracker has the keys, and in a small window the screen too.
    bool follows_ = false;
};

}  // namespace mote::editor
