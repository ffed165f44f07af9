// The four pages of the editor. Each draws and changes the asset of its kind that is chosen in the
// EditorContext.
#pragma once

#include "runtime/cart/note.hpp"
#include "tools/editor/screens/grid_editor.hpp"

namespace mote::editor {

class SpritePage {
public:
    void show(EditorContext& context);

private:
    void show_picture(EditorContext& context);
    void show_palette(Ui& ui, int blank);
    void show_frames(EditorContext& context);
    void show_frame_buttons(EditorContext& context);
    void show_sheet(EditorContext& context);

    GridEditor grid_editor_{{0, 25, 96, 96}, {1, 16}, ink::white};
    TileStrip sheet_;
    Cel cel_;
    bool has_onion_skin_ = true;
};

class MapPage {
public:
    void show(EditorContext& context);
    int& tile() { return grid_editor_.pen; }

private:
    GridEditor grid_editor_{{0, 25, screen_side, 96}, {tile_side, tile_side}, 0};
    TileStrip tiles_;
};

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
