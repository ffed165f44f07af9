// Plays the notes that follow \a in printed text, as in "\as4ceg".
#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/machine/machine.hpp"

namespace mote {

struct TextSound {
    size_t length = 0;       // How many characters it used, with any space that ended it.
    bool cut_short = false;  // The text ended where a parameter was due: print then adds no newline.
};

// Writes the sound's notes, if it has any, into an sfx in memory, and plays it.
TextSound play_text_sound(Machine& m, std::string_view after_bell);

}  // namespace mote
