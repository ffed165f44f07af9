// Brings what the new code's start-up has made into the running game's heap.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "runtime/reload/counterparts.hpp"

namespace mote::reload {

// Its functions throw Impossible.
class Importer {
public:
    // `to_new` and `to_live` both lead from the heap of the old code's start-up.
    Importer(Edit& edit, HeapView& fresh, HeapView& live, const Counterparts& to_new,
             const Counterparts& to_live);

    // A value of the new start-up as one of the game's. An object that the game has no counterpart of is
    // copied.
    Value import(Value value);
    // The same of a variable. `upvalue` is the new start-up's, and is needed only if it is not a top-level
    // one.
    UpVal* import_variable(const VariableName& name, UpVal* upvalue = nullptr);

    // A function of the new code, compiled in the game's heap.
    Proto* function(int file, int number);

    // The new start-up's object for one of the game's that dates from its own start-up, or nil.
    Value origin_of(Value live) const;

private:
    Value copy_of(Value value);
    UpVal* variable_for(const VariableName& name, UpVal* upvalue);
    Value builtin_like(Value value) const;
    void fill_copies();
    void fill(GCObject* original, GCObject* copy);

    Edit& edit_;
    HeapView& fresh_;
    HeapView& live_;
    std::unordered_map<void*, void*> copies_;  // Of objects and upvalues, and their counterparts.
    std::unordered_map<GCObject*, Value> origins_;
    std::vector<std::pair<void*, void*>> unfilled_;
    std::map<int, std::vector<Proto*>> functions_;  // By file.
};

}  // namespace mote::reload
