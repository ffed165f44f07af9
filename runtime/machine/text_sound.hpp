// The little language of sounds that follows \a in printed text.
#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/machine/machine.hpp"

namespace mote {

struct TextSound {
    size_t length = 0;       // The characters that it took, with the space that ended it.
    bool cut_short = false;  // The text ended where a parameter was due: print then adds no newline.
};

// Writes the sound's notes, if it has any, into an sfx in memory, and plays it.
TextSound play_text_sound(Machine& m, std::string_view after_bell);

}  // namespace mote
