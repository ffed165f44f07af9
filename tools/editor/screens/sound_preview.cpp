#include "tools/editor/screens/sound_preview.hpp"

#include "runtime/cart/names.hpp"
#include "tools/editor/music/patterns.hpp"

namespace mote::editor {

void SoundPreview::play_note(uint16_t note, uint8_t filters) {
    note_.sounds = {{.notes = {note}, .speed = 24, .filters = filters}};
    reset_audio(note_machine_);
    mote::play_sound(note_machine_, note_, named_sound(0), {0});
}

void SoundPreview::play_sound(int index) {
    const Content& content = draft_.content();
    start(content.is_sample(index) ? Playing::sample : Playing::sound);
    if (content.is_sample(index)) {
        play_sample(machine_, index - static_cast<int>(content.assets.sounds.size()));
    } else {
        mote::play_sound(machine_, assets_, content.is_numbered ? index : named_sound(index), {0});
    }
}

void SoundPreview::play_music(int song, int pattern, Repeat repeat) {
    const Content& content = draft_.content();
    start(Playing::music);
    repeat_ = repeat;
    song_ = content.is_numbered ? Music::none : song;
    first_pattern_ = content.is_numbered ? start_of_piece(content.patterns(song), pattern) : 0;
    start_pattern(pattern);
}

void SoundPreview::stop() {
    reset_audio(machine_);
    reset_audio(note_machine_);
    playing_ = Playing::nothing;
    repeat_ = Repeat::none;
}

// What repeats waits through silence, so that a first note can be typed into it.
bool SoundPreview::is_playing_music() const {
    return pattern() >= 0 || repeat_ != Repeat::none;
}

int SoundPreview::row(int channel) const {
    const Voice& voice = machine_.audio.channels[channel].music;
    return voice.playing() ? voice.cursor.ticks / voice.speed : -1;
}

int SoundPreview::note_of(int sound) const {
    const int number = draft_.content().is_numbered ? sound : named_sound(sound);
    for (int channel = 0; channel < channel_count; ++channel)
        if (machine_.audio.channels[channel].music.sound == number) return row(channel);
    return channel_sound(machine_, 0) == number ? note() : -1;
}

void SoundPreview::render(std::span<int16_t> out) {
    if (is_playing_music()) follow_song();
    follow_draft();
    if (is_playing_music()) {
        render_music(out);
    } else {
        render_audio(machine_, playing_ == Playing::sample ? draft_.samples() : assets_, out);
    }
    std::vector<int16_t> note(out.size());
    render_audio(note_machine_, note_, note);
    std::ranges::transform(out, note, out.begin(),
                           [](int a, int b) { return std::clamp(a + b, INT16_MIN, INT16_MAX); });
}

void SoundPreview::render_music(std::span<int16_t> out) {
    // If the pattern's sounds or their timing have changed, play it again, unheard, up to the same row.
    if (const Music old = machine_.audio.music; old.playing() && read_tracks() != tracks_) {
        const int old_speed = tracks_[old.leader].speed;
        start_pattern(std::min(old.pattern, static_cast<int>(draft_.content().patterns(song_).size()) - 1));
        const Track& leader = tracks_[old.leader];
        const int ticks = leader.length > 0 ? old.ticks * leader.speed / old_speed : old.ticks;
        skip_audio(machine_, assets_,
                   std::min(ticks, std::max(0, machine_.audio.music.length - 1)) * tick_samples);
    }
    for (size_t done = 0; done < out.size(); done += tick_samples)
        render_tick(out.subspan(done, std::min<size_t>(tick_samples, out.size() - done)));
}

// The console makes at most one tick for `out`, so the next pattern can be chosen before any of it is heard.
void SoundPreview::render_tick(std::span<int16_t> out) {
    // An sfx hides the music on its channel, which keeps time behind it.
    const int rest = named_sound(static_cast<int>(assets_.sounds.size()) - 1);
    for (int channel = 0; channel < channel_count; ++channel)
        machine_.audio.channels[channel].sfx = muted[channel] ? Voice{.sound = rest} : Voice{};

    const Music before = machine_.audio.music;
    render_audio(machine_, assets_, out);
    const Music& now = machine_.audio.music;
    if (now.playing() && now.patterns_played == before.patterns_played) return;
    if (repeat_ == Repeat::patterns) {
        start_pattern(repeated.contains(before.pattern + 1) ? before.pattern + 1 : repeated.from);
        if (!now.playing()) start_pattern(repeated.from);
    } else if (repeat_ == Repeat::song && !now.playing()) {
        start_pattern(first_pattern_);
    }
    tracks_ = read_tracks();
}

void SoundPreview::start(Playing what) {
    stop();
    playing_ = what;
    follow_draft();
}

void SoundPreview::start_pattern(int index) {
    song_ == Music::none ? mote::play_music(machine_, index) : play_song(machine_, assets_, song_, {}, index);
    tracks_ = read_tracks();
}

void SoundPreview::follow_draft() {
    const Content& content = draft_.content();
    std::ranges::copy(content.rom, machine_.memory.bytes.begin());
    std::ranges::copy(content.rom, note_machine_.memory.bytes.begin());
    assets_.sounds = content.assets.sounds;
    assets_.sounds.push_back({.notes = {0}, .loop_end = 1});  // An endless rest, for muting.
    assets_.songs = content.assets.songs;
}

// The song may have moved among the others, or have been renamed or removed.
void SoundPreview::follow_song() {
    const Content& content = draft_.content();
    if (content.is_numbered != (song_ == Music::none)) return stop();
    if (content.is_numbered) return;
    const std::optional<int> place = index_of(content.assets.songs, assets_.songs[song_].name);
    if (!place && content.assets.songs.size() != assets_.songs.size()) return stop();
    machine_.audio.music.song = song_ = place.value_or(song_);
}

SoundPreview::Tracks SoundPreview::read_tracks() const {
    const PatternData data = read_pattern(machine_.memory, assets_, song_, pattern());
    Tracks tracks;
    std::ranges::transform(data.sounds, tracks.begin(), [&](int index) {
        const SoundData sound(machine_.memory, assets_, index);
        return Track{index, sound.speed, sound.length, sound.loops()};
    });
    return tracks;
}

}  // namespace mote::editor
