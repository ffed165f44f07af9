// Plays a draft's sounds, and follows them as they are edited.
#pragma once

#include <bitset>

#include "runtime/machine/audio.hpp"
#include "tools/editor/editing/draft.hpp"
#include "tools/editor/music/range.hpp"

namespace mote::editor {

class SoundPreview {
public:
    // Music plays as it would in the game, or starts again when it ends, or goes round some patterns.
    enum class Repeat { none, song, patterns };

    explicit SoundPreview(const Draft& draft) : draft_(draft) {}

    void play_note(uint16_t note, uint8_t filters);  // Over whatever else is playing.
    void play_sound(int index);
    void play_music(int song, int pattern, Repeat repeat = Repeat::none);
    void stop();

    // The patterns that Repeat::patterns goes round. A change is heard when the playing pattern ends.
    Range repeated;
    std::bitset<channel_count> muted;

    bool is_playing_music() const;
    Repeat repeat() const { return repeat_; }
    // These are negative if nothing of the kind is playing.
    int note() const { return playing_ == Playing::sound ? channel_note(machine_, 0) : -1; }
    int pattern() const { return machine_.audio.music.pattern; }
    int row(int channel) const;
    int note_of(int sound) const;  // Whether it plays by itself or in the music.

    void render(std::span<int16_t> out);

private:
    enum class Playing { nothing, sound, sample, music };

    // What the console reads only as a pattern starts. Notes it reads as it goes.
    struct Track {
        int sound = Voice::idle;
        int speed = 1;
        int length = 0;
        bool loops = false;

        bool operator==(const Track&) const = default;
    };
    using Tracks = std::array<Track, channel_count>;

    void start(Playing what);
    void follow_draft();
    void follow_song();
    void start_pattern(int index);
    void render_music(std::span<int16_t> out);
    void render_tick(std::span<int16_t> out);
    Tracks read_tracks() const;

    const Draft& draft_;
    Machine machine_;
    Assets assets_;
    Machine note_machine_;  // The music may need all four channels of the other.
    Assets note_;
    Playing playing_ = Playing::nothing;
    Repeat repeat_ = Repeat::none;
    int song_ = Music::none;
    int first_pattern_ = 0;  // Of the piece, for Repeat::song.
    Tracks tracks_;
};

}  // namespace mote::editor
