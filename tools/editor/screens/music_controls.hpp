// The keys, colours and habits that the sound editor, the pattern list and the tracker share.
#pragma once

#include "runtime/cart/note.hpp"
#include "tools/editor/music/range.hpp"
#include "tools/editor/screens/editor_context.hpp"

namespace mote::editor {

constexpr int shared_ink = 9;  // Marks a sound that several patterns play.
constexpr int selection_ink = 3;
int note_ink(const WrittenNote& note);
// At most `columns` characters of a sound's name.
std::string shortened(const std::string& name, int columns);

// Two octaves on the keyboard.
class Piano {
public:
    void show_octave(Ui& ui, Point corner);
    std::vector<int> pitches_pressed(const Ui& ui) const;

private:
    int octave_ = 4;
};

// What the keys of this frame ask to be done with the selection.
struct BlockKeys {
    explicit BlockKeys(const Ui& ui);

    bool copies;
    bool cuts;
    bool inserts;
    bool removes;
    bool selects_all;
    bool deselects;
    int semitones;
    int rows;  // The step of up and down, when they do not transpose.
};

// Where Home, End, Page Up or Page Down takes a cursor, if one is pressed.
std::optional<int> jump_from(const Ui& ui, int at, int count);
// Which of the `count` function keys from F5 is pressed, counting from 0.
std::optional<int> function_key(const Ui& ui, int count);

// Shows a channel's label. A click mutes the channel, and a right click makes it solo.
void show_channel_label(EditorContext& context, Rect area, int channel, std::string_view label, int colour);
void toggle_mute(EditorContext& context, int channel, bool is_solo);

// Makes a change whole or not at all, and tells the user what it returns, or why it was refused. Returns
// whether it was made.
bool try_edit(EditorContext& context, const std::function<std::string(Content&)>& change);

// Tells a page when it has been given another asset, so that it can start at the beginning. An asset that
// has only been renamed, or has moved among the others, is the same one.
class AssetWatch {
public:
    bool has_changed(EditorContext& context, Kind kind);

private:
    std::string name_;
    int index_ = -1;
    size_t count_ = 0;
};

// The pattern and the channel that both the pattern list and the tracker are on.
struct SongCursor {
    int song = 0;
    Caret pattern;
    int channel = 0;

    void keep_inside(const Content& content) {
        pattern.keep_below(static_cast<int>(content.patterns(song).size()));
    }
};

// Asks which sound the cursor's channel is to play.
void choose_sound(EditorContext& context, const SongCursor& cursor);

}  // namespace mote::editor
