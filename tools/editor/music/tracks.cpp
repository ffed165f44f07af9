#include "tools/editor/music/tracks.hpp"

#include "runtime/base/limits.hpp"
#include "runtime/machine/audio.hpp"

namespace mote::editor {
namespace {

constexpr int instrument_count = 8;
constexpr int waveform_mark = 128;

void check_length(const Content& content, int length) {
    if (length < 1 || length > most_notes(content))
        throw Refusal("a sound has 1 to " + counted(most_notes(content), "note"));
}

Sound sound_to_change(const Content& content, int sound) {
    if (is_waveform(content, sound))
        throw Refusal("sfx " + std::to_string(sound) + " is a waveform, not notes");
    return content.sound(sound);
}

// The first eight are taken last, since only they can be instruments.
int free_sfx(const Content& content, const std::set<int>& taken) {
    const std::vector<int> uses = count_uses(content);
    for (int i = 0; i < sfx_count; ++i) {
        const int sfx = (i + instrument_count) % sfx_count;
        if (uses[sfx] == 0 && !taken.contains(sfx) && count_heard(content.sound(sfx).notes) == 0 &&
            !is_waveform(content, sfx) && !is_instrument(content, sfx))
            return sfx;
    }
    throw Refusal("all 64 sfx are in use");
}

}  // namespace

int most_notes(const Content& content) {
    return content.is_numbered ? sfx_layout::notes : Sound::max_notes;
}

bool is_waveform(const Content& content, int sound) {
    return content.is_numbered && content.sound(sound).loop_start >= waveform_mark;
}

bool is_instrument(const Content& content, int sound) {
    if (!content.is_numbered || sound >= instrument_count) return false;
    for (int other = 0; other < sfx_count; ++other) {
        if (is_waveform(content, other)) continue;
        for (const uint16_t packed : content.sound(other).notes)
            if (const Note note = Note::unpack(packed); note.volume > 0 && note.custom && note.wave == sound)
                return true;
    }
    return false;
}

std::vector<int> count_uses(const Content& content) {
    std::vector<int> uses(content.count(Kind::sound));
    for (int song = content.count(Kind::music) - 1; song >= 0; --song)
        for (const PatternData& pattern : content.patterns(song))
            for (const int sound : std::set(pattern.sounds.begin(), pattern.sounds.end()))
                if (sound >= 0) ++uses[sound];
    return uses;
}

Sound track(const Content& content, int sound) {
    Sound result = content.sound(sound);
    if (content.is_numbered) {
        result.name = "sfx" + std::to_string(sound);
        result.speed = std::max(1, result.speed);
        if (result.loop_end == 0 && result.loop_start > 0)
            result.notes.resize(std::min(result.loop_start, sfx_layout::notes));
        result.loop_end = std::min(result.loop_end, sfx_layout::notes);
    }
    if (result.loop_end <= result.loop_start) result.loop_start = result.loop_end = 0;
    return result;
}

void set_track_notes(Content& content, int sound, const Notes& notes) {
    set_track_length(content, sound, static_cast<int>(notes.size()));
    Sound changed = sound_to_change(content, sound);
    overwrite(changed.notes, 0, notes);
    content.set_sound(sound, changed);
}

void set_track_length(Content& content, int sound, int length) {
    check_length(content, length);
    if (length == std::ssize(track(content, sound).notes)) return;
    if (!content.is_numbered) return content.resize(Kind::sound, sound, {length, 1});
    Sound changed = sound_to_change(content, sound);
    if (changed.loop_end > changed.loop_start) throw Refusal("an sfx that loops has 32 notes");
    changed.loop_start = length % sfx_layout::notes;
    changed.loop_end = 0;
    content.set_sound(sound, changed);
}

void set_track_speed(Content& content, int sound, int speed) {
    if (speed < 1 || speed > UINT8_MAX) throw Refusal("a speed is from 1 to 255");
    Sound changed = sound_to_change(content, sound);
    changed.speed = speed;
    content.set_sound(sound, changed);
}

int add_track(Content& content, Sound sound, const std::set<int>& taken) {
    const int length = static_cast<int>(sound.notes.size());
    check_length(content, length);
    int index = 0;
    if (content.is_numbered) {
        index = free_sfx(content, taken);
        if (sound.loop_end == 0) sound.loop_start = length % sfx_layout::notes;
        sound.notes.resize(sfx_layout::notes);
    } else {
        constexpr size_t room_for_number = 8;
        sound.name =
            content.free_name(Kind::sound, sound.name.substr(0, limit::name_length.most - room_for_number));
        index = content.add(Kind::sound, sound.name);
    }
    content.set_sound(index, sound);
    return index;
}

}  // namespace mote::editor
