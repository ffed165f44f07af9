// The notes of one pattern, with its four channels side by side and a row for each note.
#pragma once

#include "tools/editor/music/song_edits.hpp"
#include "tools/editor/screens/music_controls.hpp"

namespace mote::editor {

class Tracker {
public:
    void take_keys(EditorContext& context, SongCursor& cursor);
    // The top row of `area` is for settings, and is shared with the page's buttons.
    void show(EditorContext& context, SongCursor& cursor, Rect area, bool has_keys);

    NoteBlock block(const SongCursor& cursor) const;
    bool has_selection() const { return row_.anchor.has_value(); }
    void go_to_row(int row) { row_.move_to(row); }
    void deselect() { row_.anchor.reset(); }
    void go_to_start() {
        row_ = {};
        column_ = Column::note;
        first_ = 0;
    }

private:
    enum class Column { note, octave, wave, volume, effect };
    static constexpr int column_count = 5;
    struct Layout;

    void move(EditorContext& context, SongCursor& cursor);
    void move_to(SongCursor& cursor, int channel, int row, bool selects);
    void edit_block(EditorContext& context, SongCursor& cursor);
    void paste(EditorContext& context, SongCursor& cursor);
    void type_note(EditorContext& context, const SongCursor& cursor, int pitch);
    void type_digit(EditorContext& context, const SongCursor& cursor, int digit);
    void step_on(EditorContext& context, const SongCursor& cursor, int rows);
    void keep_inside(const EditorContext& context, const SongCursor& cursor);

    void show_heading(EditorContext& context, const SongCursor& cursor, const Layout& layout, int channel);
    void take_pointer(EditorContext& context, SongCursor& cursor, const Layout& layout);
    void draw_channel(EditorContext& context, const SongCursor& cursor, const Layout& layout, int channel,
                      bool has_keys) const;
    std::string hint(const EditorContext& context, const SongCursor& cursor) const;

    Piano piano_;
    Caret row_;
    int anchor_channel_ = 0;  // The other side of the selection from the cursor.
    Column column_ = Column::note;
    int step_ = 1;   // How many rows the cursor moves after a key.
    int first_ = 0;  // The first row in view.
    int seen_ = 0;   // The cursor is brought into view when it leaves this row.
};

}  // namespace mote::editor
