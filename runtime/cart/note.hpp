// How the text formats spell the notes and filters of a sound.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/machine/sound_data.hpp"

namespace mote {

// A note split into the four fields that the text formats have. Waves 8 to 15 are the custom instruments.
struct WrittenNote {
    int pitch = 0;
    int wave = 0;
    int volume = 0;
    int effect = 0;

    static WrittenNote unpack(uint16_t bits) {
        const Note note = Note::unpack(bits);
        return {note.pitch, note.wave + (note.custom ? 8 : 0), note.volume, static_cast<int>(note.effect)};
    }
    // Cuts each field to its size, as the console does.
    uint16_t pack() const {
        return Note{pitch & 63, wave & 7, volume & 7, static_cast<Effect>(effect & 7), (wave & 8) != 0}
            .pack();
    }
};

// The names that a .cart uses, such as "c#4", "square" and "slide".
std::string pitch_name(int pitch);
const std::string& wave_name(int wave);
const std::string& effect_name(int effect);

// One byte holds all the filters of a sound. A filter's level is `byte / place % levels`.
struct WrittenFilter {
    std::string_view name;
    int place;
    int levels;
};
constexpr std::array<WrittenFilter, 5> written_filters = {
    {{"noiz", 2, 2}, {"buzz", 4, 2}, {"detune", 8, 3}, {"reverb", 24, 3}, {"dampen", 72, 3}}};

}  // namespace mote
