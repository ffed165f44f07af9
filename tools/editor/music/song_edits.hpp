// Changes to a song that reach into the sounds that it plays. A pattern only refers to its sounds, so one
// sound may be in several channels and patterns; each function here changes such a sound once.
//
// A function that returns text returns what the user should be told, if anything. What cannot be done throws
// Refusal, perhaps half way, so give these a copy of the content.
#pragma once

#include <functional>

#include "tools/editor/music/patterns.hpp"
#include "tools/editor/music/tracks.hpp"

namespace mote::editor {

constexpr Range all_channels{0, channel_count};

// Some channels of some patterns.
struct SongPart {
    int song = 0;
    Range patterns;
    Range channels = all_channels;
};

// Some rows of some channels of one pattern.
struct NoteBlock {
    int song = 0;
    int pattern = 0;
    Range channels;
    Range rows;

    SongPart part() const { return {song, Range::only(pattern), channels}; }
};

// The empty sound that a silent channel gets: as fast and as long as the others of its pattern, or else as
// those of the nearest pattern that has any.
Sound blank_track(const Content& content, int song, int pattern);
int row_count(const Content& content, int song, int pattern);
// A sound for each channel, which has no notes if the channel is silent.
std::vector<Sound> tracks_in(const Content& content, int song, int pattern, Range channels = all_channels);

// Writes a sound's notes into each channel of `place`, from its first row. Silent channels get a sound.
std::string write_block(Content& content, const NoteBlock& place, const std::vector<Sound>& channels);
void change_block(Content& content, const NoteBlock& block, const std::function<void(Notes&)>& change);
// Drums are transposed only if the block has nothing else.
std::string transpose_block(Content& content, const NoteBlock& block, int semitones);

// Gives the part copies of those of its sounds that are also used outside it. Returns how many.
int unshare(Content& content, const SongPart& part);
// Leaves drums alone, and the rest of the music too: shared sounds are copied first.
std::string transpose_patterns(Content& content, const SongPart& part, int semitones);

struct Timing {
    int speed = 0;
    int length = 0;
};
// Changes the speed and the length of the part's sounds in the ratio of `to` to `from`, so that they stay in
// step. Shared sounds are copied first, and a sound that loops keeps its length. If the part is silent, it
// gets a sound of that timing.
std::string retime(Content& content, const SongPart& part, Timing from, Timing to);

// Puts `added` in place of the patterns in `range`. Either may be empty. A .p8 keeps its 64 patterns.
std::string replace_patterns(Content& content, int song, Range range, const Patterns& added);

}  // namespace mote::editor
