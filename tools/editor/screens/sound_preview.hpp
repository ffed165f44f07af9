// Plays a draft's sounds, and follows them as they are edited.
#pragma once

#include "runtime/machine/audio.hpp"
#include "tools/editor/editing/draft.hpp"

namespace mote::editor {

class SoundPreview {
public:
    explicit SoundPreview(const Draft& draft) : draft_(draft) {}

    void play_note(uint16_t note, uint8_t filters) {
        note_ = {.notes = {note}, .speed = 24, .filters = filters};
        start(Playing::note);
        mote::play_sound(machine_, assets_, named_sound(static_cast<int>(assets_.sounds.size()) - 1), {0});
    }

    void play_sound(int index) {
        const Content& content = draft_.content();
        start(content.is_sample(index) ? Playing::sample : Playing::sound);
        if (content.is_sample(index)) {
            play_sample(machine_, index - static_cast<int>(content.assets.sounds.size()));
        } else {
            mote::play_sound(machine_, assets_, content.is_numbered ? index : named_sound(index), {0});
        }
    }

    void play_music(int song, int pattern) {
        start(Playing::music);
        if (draft_.content().is_numbered) return mote::play_music(machine_, pattern);
        play_song(machine_, assets_, song, {}, pattern);
    }

    void stop() { reset_audio(machine_); }

    // The note and the pattern that are playing, or a negative number if there is none.
    int note() const { return playing_ == Playing::sound ? channel_note(machine_, 0) : -1; }
    int pattern() const { return machine_.audio.music.pattern; }

    void render(std::span<int16_t> out) {
        follow();
        render_audio(machine_, playing_ == Playing::sample ? draft_.samples() : assets_, out);
    }

private:
    enum class Playing { note, sound, sample, music };

    void start(Playing what) {
        stop();
        playing_ = what;
        follow();
    }

    void follow() {
        const Content& content = draft_.content();
        std::ranges::copy(content.rom, machine_.memory.bytes.begin());
        assets_.sounds = content.assets.sounds;
        assets_.sounds.push_back(note_);
        assets_.songs = content.assets.songs;
    }

    const Draft& draft_;
    Machine machine_;
    Assets assets_;
    Sound note_;
    Playing playing_ = Playing::note;
};

}  // namespace mote::editor
