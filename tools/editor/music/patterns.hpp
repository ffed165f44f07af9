// Changes to the order and the loop of a song's patterns.
#pragma once

#include <optional>
#include <vector>

#include "runtime/machine/sound_data.hpp"
#include "tools/editor/music/range.hpp"

namespace mote::editor {

using Patterns = std::vector<PatternData>;

bool is_silent(const PatternData& pattern);
// The first pattern of the piece that `index` is in. A .p8 has all its pieces in one list.
int start_of_piece(const Patterns& patterns, int index);

// Patterns that are added straight after the last of a loop, or of a piece, become its last.
void insert_patterns(Patterns& patterns, int at, const Patterns& added);
// A loop that loses an end keeps the rest of its patterns. A song has at least one pattern.
void remove_patterns(Patterns& patterns, Range range);
// Moves the patterns one place earlier or later, but not their marks. False if there is no room.
bool move_patterns(Patterns& patterns, Range range, int step);

enum class LoopEnd { start, end };

// Marks the loop of a named song, which has one or none. So marking either end sets the other too, and
// marking an end that is already there removes the loop. The exception is a start and an end that are marked
// one after the other: they always make that loop, whatever was there.
class LoopMarker {
public:
    void mark(Patterns& patterns, int index, LoopEnd which);

private:
    struct Mark {
        int index;
        LoopEnd which;
        Patterns result;  // Any other change to the song makes the next mark a first one again.
    };
    std::optional<Mark> first_;
};

}  // namespace mote::editor
