// The four editors. Each draws and changes the asset of its kind that the desk has chosen.
#pragma once

#include "runtime/cart/note.hpp"
#include "tools/editor/screens/grid_editor.hpp"

namespace mote::editor {

class SpritePage {
public:
    void show(Desk& desk);

private:
    void show_picture(Desk& desk);
    void show_palette(Ui& ui, int blank);
    void show_frames(Desk& desk);
    void show_frame_buttons(Desk& desk);
    void show_sheet(Desk& desk);

    Easel easel_{{0, 25, 96, 96}, {1, 16}, ink::white};
    TileStrip sheet_;
    Cel cel_;
    bool has_onion_skin_ = true;
};

class MapPage {
public:
    void show(Desk& desk);
    int& tile() { return easel_.pen; }

private:
    Easel easel_{{0, 25, screen_side, 96}, {tile_side, tile_side}, 0};
    TileStrip tiles_;
};

class SoundPage {
public:
    void show(Desk& desk);

private:
    void show_settings(Desk& desk, Sound& sound);
    void show_voice(Desk& desk, const Sound& sound);
    void take_keys(Desk& desk, Sound& sound);
    void take_pointer(Desk& desk, Sound& sound);
    void draw_notes(Desk& desk, const Sound& sound) const;
    void put(Desk& desk, Sound& sound, WrittenNote note) const;
    WrittenNote voiced(int pitch) const { return {pitch, voice_.wave, voice_.volume, voice_.effect}; }

    WrittenNote voice_{.pitch = 24, .volume = 5};
    int octave_ = 4;
    int cursor_ = 0;
    int first_ = 0;  // The first note in view.
};

class MusicPage {
public:
    void show(Desk& desk);

private:
    void show_buttons(Desk& desk, std::vector<PatternData>& patterns);
    void show_row(Desk& desk, std::vector<PatternData>& patterns, int row);
    void choose_sound(Desk& desk, int current) const;

    Point cursor_;  // A channel and a pattern.
    int first_ = 0;
};

}  // namespace mote::editor
