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

// Marks a loop. Marking an end that is already there removes it, except straight after the other end has
// been marked: a start and then an end, or the reverse, always leave a loop.
class LoopMarker {
public:
    // A named song has one loop or none, so both its ends come and go together.
    void mark(Patterns& patterns, int index, LoopEnd which);
    // A .p8 has any number of marks, each by itself.
    void toggle(Patterns& patterns, int index, LoopEnd which);

private:
    struct Mark {
        int index;
        LoopEnd which;
        Patterns result;  // Any other change to the song makes the next mark a first one again.
    };

    bool completes(const Patterns& patterns, LoopEnd which) const;

    std::optional<Mark> first_;
};

}  // namespace mote::editor
