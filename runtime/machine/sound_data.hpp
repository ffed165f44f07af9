// Reads the notes of sounds and the patterns of music, in the same way whether they are in memory or among a
// cart's named assets.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/audio_state.hpp"
#include "runtime/machine/memory.hpp"

namespace mote {

// An sfx in memory is its notes, then these bytes.
namespace sfx_layout {
constexpr int notes = 32;
constexpr int filters = 64;
constexpr int speed = 65;
constexpr int loop_start = 66;
constexpr int loop_end = 67;
constexpr int size = 68;

constexpr int address(int sfx) {
    return at::sfx + sfx * size;
}
}  // namespace sfx_layout

constexpr int pattern_count = 64;

enum class Effect : uint8_t { none, slide, vibrato, drop, fade_in, fade_out, fast_arpeggio, slow_arpeggio };

struct Note {
    static constexpr int max_pitch = 63;
    static constexpr int max_volume = 7;

    int pitch = 0;
    int wave = 0;
    int volume = 0;
    Effect effect = Effect::none;
    bool custom = false;  // Then `wave` names the sfx that is its instrument.

    static constexpr Note unpack(uint16_t bits) {
        return {bits & 63, bits >> 6 & 7, bits >> 9 & 7, static_cast<Effect>(bits >> 12 & 7),
                bits >> 15 != 0};
    }
    constexpr uint16_t pack() const {
        return pitch | wave << 6 | volume << 9 | static_cast<int>(effect) << 12 | custom << 15;
    }
};

// A view of one sound. Make a new one for each tick, so that a cart's pokes are heard.
class SoundData {
public:
    SoundData(const Memory& memory, int sfx);
    // A number that names nothing gives a sound of no notes.
    SoundData(const Memory& memory, const Assets& assets, int sound);

    // Notes that it does not have are silent.
    Note note(int index) const;
    bool silent_from(int index) const;
    bool loops() const { return loop_end > loop_start; }

    int note_count = 0;
    int length = 0;  // How many notes play when it does not loop.
    int speed = 1;
    int loop_start = 0;
    int loop_end = 0;
    Filters filters;
    bool is_marked_as_waveform = false;  // See is_wave_table. It is never true of a named sound.

private:
    const uint8_t* bytes_ = nullptr;
    const uint16_t* named_notes_ = nullptr;
};

// Whether an instrument is one cycle of samples instead of notes, and if so whether it is an octave lower.
bool is_wave_table(const Memory& memory, int sfx);
bool is_bass(const Memory& memory, int sfx);

struct PatternData {
    std::array<int, channel_count> sounds{Voice::idle, Voice::idle, Voice::idle, Voice::idle};
    bool loop_start = false;
    bool loop_back = false;
    bool stop = false;

    bool operator==(const PatternData&) const = default;
};

// `song` is an index into Assets::songs, or Music::none for the patterns in memory. A pattern that does not
// exist is empty.
PatternData read_pattern(const Memory& memory, const Assets& assets, int song, int pattern);

}  // namespace mote
