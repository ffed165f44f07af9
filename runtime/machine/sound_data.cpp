#include "runtime/machine/sound_data.hpp"

#include <algorithm>

#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

constexpr int high_bit = 0x80;
constexpr int channel_off = 0x40;

Filters unpack_filters(uint8_t byte) {
    return {.noiz = (byte & 2) != 0,
            .buzz = (byte & 4) != 0,
            .detune = static_cast<uint8_t>(byte / 8 % 3),
            .reverb = static_cast<uint8_t>(byte / 24 % 3),
            .dampen = static_cast<uint8_t>(byte / 72 % 3)};
}

template <typename T>
const T* item(const std::vector<T>& list, int index) {
    return static_cast<size_t>(index) < list.size() ? &list[index] : nullptr;
}

PatternData memory_pattern(const Memory& memory, int pattern) {
    if (pattern < 0 || pattern >= pattern_count) return {};
    const uint8_t* bytes = &memory[at::music + pattern * channel_count];
    PatternData data{
        .loop_start = bytes[0] >= high_bit, .loop_back = bytes[1] >= high_bit, .stop = bytes[2] >= high_bit};
    for (int channel = 0; channel < channel_count; ++channel)
        if ((bytes[channel] & channel_off) == 0) data.sounds[channel] = bytes[channel] % sfx_count;
    return data;
}

PatternData song_pattern(const Song& song, int index) {
    const Song::Pattern* pattern = item(song.patterns, index);
    if (!pattern) return {};
    PatternData data{.loop_start = pattern->loop_start, .loop_back = pattern->loop_back};
    for (int channel = 0; channel < channel_count; ++channel)
        if (pattern->sounds[channel] >= 0) data.sounds[channel] = named_sound(pattern->sounds[channel]);
    return data;
}

}  // namespace

SoundData::SoundData(const Memory& memory, int sfx) : bytes_(&memory[sfx_layout::address(sfx)]) {
    note_count = sfx_layout::notes;
    speed = std::max<int>(1, bytes_[sfx_layout::speed]);
    loop_start = bytes_[sfx_layout::loop_start];
    loop_end = bytes_[sfx_layout::loop_end];
    length = loop_end == 0 && loop_start > 0 ? loop_start : note_count;
    filters = unpack_filters(bytes_[sfx_layout::filters]);
    is_marked_as_waveform = is_wave_table(memory, sfx);
}

SoundData::SoundData(const Memory& memory, const Assets& assets, int sound) {
    if (sound < 0) return;
    if (sound < sfx_count) {
        *this = SoundData(memory, sound);
    } else if (const Sound* named = item(assets.sounds, sound - sfx_count)) {
        named_notes_ = named->notes.data();
        length = note_count = static_cast<int>(named->notes.size());
        speed = std::clamp(named->speed, 1, 255);
        loop_start = named->loop_start;
        loop_end = named->loop_end;
        filters = unpack_filters(named->filters);
    }
}

Note SoundData::note(int index) const {
    if (index < 0 || index >= note_count) return {};
    return Note::unpack(bytes_ ? bytes_[2 * index] | bytes_[2 * index + 1] << 8 : named_notes_[index]);
}

bool SoundData::silent_from(int index) const {
    // A slide into silence is heard.
    if (note(index).effect == Effect::slide && note(index - 1).volume > 0) return false;
    for (; index < std::min(length, note_count); ++index)
        if (note(index).volume > 0) return false;
    return true;
}

bool is_wave_table(const Memory& memory, int sfx) {
    return memory[sfx_layout::address(sfx) + sfx_layout::loop_start] >= high_bit;
}

bool is_bass(const Memory& memory, int sfx) {
    return (memory[sfx_layout::address(sfx) + sfx_layout::speed] & 1) != 0;
}

PatternData read_pattern(const Memory& memory, const Assets& assets, int song, int pattern) {
    if (song == Music::none) return memory_pattern(memory, pattern);
    const Song* named = item(assets.songs, song);
    return named ? song_pattern(*named, pattern) : PatternData{};
}

}  // namespace mote
