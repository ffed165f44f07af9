// The page that edits the chosen sound as a graph of pitches and volumes.
#pragma once

#include "tools/editor/music/sound_presets.hpp"
#include "tools/editor/screens/help.hpp"
#include "tools/editor/screens/music_controls.hpp"

namespace mote::editor {

class SoundPage {
public:
    void show(EditorContext& context);
    void forget_sound() { watch_ = {}; }  // The next one is then new, whatever its name.

private:
    struct Graph;

    void show_settings(EditorContext& context, Sound& sound);
    void show_loop(EditorContext& context, Sound& sound);
    void show_voice(EditorContext& context, const Sound& sound);
    bool show_presets(EditorContext& context, Sound& sound);
    void move_cursor(EditorContext& context, const Sound& sound, const Graph& graph);
    void edit_block(EditorContext& context, Sound& sound);
    void paste(EditorContext& context, Sound& sound);
    void take_keys(EditorContext& context, Sound& sound);
    void take_pointer(EditorContext& context, Sound& sound, const Graph& graph);
    void draw_notes(EditorContext& context, const Sound& sound) const;
    void put(EditorContext& context, Sound& sound, WrittenNote note) const;
    WrittenNote voiced(int pitch) const { return {pitch, voice_.wave, voice_.volume, voice_.effect}; }

    AssetWatch watch_;
    WrittenNote voice_{.pitch = 24, .volume = 5};
    Piano piano_;
    Caret cursor_;
    int first_ = 0;  // The first note in view.
    // The loop's end while it is being counted up, and has yet to pass the start.
    std::optional<int> early_end_;
    std::array<int, preset_names.size()> variations_{};
};

}  // namespace mote::editor
