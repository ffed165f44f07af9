// The sounds that patterns play, treated alike whether they are named or a .p8's numbered sfx. An sfx always
// stores 32 notes, and is made shorter by a loop start with no end; here it has only the notes that play.
// What cannot be done throws Refusal.
#pragma once

#include <set>

#include "tools/editor/editing/content.hpp"
#include "tools/editor/music/notes.hpp"

namespace mote::editor {

int most_notes(const Content& content);
// Such an sfx holds one cycle of a wave in place of notes.
bool is_waveform(const Content& content, int sound);
// Whether any note is played through this sfx.
bool is_instrument(const Content& content, int sound);
// For each sound, how many patterns play it, in all the songs.
std::vector<int> count_uses(const Content& content);

// The sound as a .cart would have it. An sfx is named after its number, as in "sfx12".
Sound track(const Content& content, int sound);
void set_track_notes(Content& content, int sound, const Notes& notes);  // Sets the length too.
void set_track_length(Content& content, int sound, int length);
void set_track_speed(Content& content, int sound, int speed);

// Adds the sound under a name like its own, or as an sfx that is empty and unused and not among `taken`.
// Returns its index.
int add_track(Content& content, Sound sound, const std::set<int>& taken = {});

}  // namespace mote::editor
