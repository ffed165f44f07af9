// The page that edits the chosen sound as a graph of pitches and volumes.
#pragma once

#include "runtime/cart/note.hpp"
#include "tools/editor/screens/editor_context.hpp"
#include "tools/editor/screens/help.hpp"

namespace mote::editor {

class SoundPage {
public:
    void show(EditorContext& context);

private:
    void show_settings(EditorContext& context, Sound& sound);
    void show_voice(EditorContext& context, const Sound& sound);
    void take_keys(EditorContext& context, Sound& sound);
    void take_pointer(EditorContext& context, Sound& sound);
    void draw_notes(EditorContext& context, const Sound& sound) const;
    void put(EditorContext& context, Sound& sound, WrittenNote note) const;
    WrittenNote voiced(int pitch) const { return {pitch, voice_.wave, voice_.volume, voice_.effect}; }

    WrittenNote voice_{.pitch = 24, .volume = 5};
    int octave_ = 4;
    int cursor_ = 0;
    int first_ = 0;  // The first note in view.
};

}  // namespace mote::editor
