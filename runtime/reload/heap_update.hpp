#pragma once

#include <set>
#include <string>

#include "runtime/reload/data_merge.hpp"

namespace mote::reload {

struct HeapUpdate {
    bool has_own_loop = false;  // The game's main task is not expected to return.
    bool spares_lists = false;
};

struct HeapNews {
    std::set<std::string> notes;
    std::set<std::string> kept;  // Names whose values were edited, but have been changed by the game.
};

// Puts the edit's code and constants into the running game's heap. If it throws Impossible or OutOfMemory,
// the heap must be restored.
HeapNews update_heap(Edit& edit, const Heaps& heaps, HeapUpdate update);

// The text that was compiled for the task that a script is about to start.
std::string text_to_start(const Script& script);

}  // namespace mote::reload
