// Changes to a block of one sound's notes. A range may reach past the last note.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/machine/assets.hpp"
#include "tools/editor/music/range.hpp"

namespace mote::editor {

using Notes = std::vector<uint16_t>;

bool is_heard(uint16_t note);
bool is_noise(uint16_t note);
int count_heard(const Notes& notes);
// Whether the notes are all noise or drops, as hi-hats, snares and kicks are.
bool is_drums(const Notes& notes);
std::string describe_note(uint16_t note);               // Such as "c4 square 5 slide".
std::string counted(int count, std::string_view noun);  // Such as "1 note" or "2 notes".

Notes slice(const Notes& notes, Range range);              // With rests for what is past the end.
void overwrite(Notes& notes, int at, const Notes& block);  // Makes `notes` longer if it has to.
void clear_notes(Notes& notes, Range range);

// These two keep the length. `push_down` returns how many notes were pushed off the end.
int push_down(Notes& notes, Range range);
void pull_up(Notes& notes, Range range);

// These two change the length, and keep the loop on the same notes. A sound has at least one note.
void insert_rests(Sound& sound, Range range);
void remove_notes(Sound& sound, Range range);

enum class Noise { moves, stays };
// Throws Refusal, and changes nothing, if a note would go out of range.
void transpose(Notes& notes, Range range, int semitones, Noise noise = Noise::moves);

}  // namespace mote::editor
