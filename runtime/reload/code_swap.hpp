// Gives the running game's closures the new code.
//
// A closure has room for just its own upvalues, so each is replaced by another, and every reference to it is
// changed. The new one has the serial number of the old, so that it hashes and prints as that did.
#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "runtime/reload/importer.hpp"

namespace mote::reload {

// Its functions throw Impossible.
class CodeSwap {
public:
    // `has_own_loop` says that the main task is not expected to return.
    CodeSwap(Edit& edit, const Heaps& heaps, Importer& importer, bool has_own_loop);

    // Call when nothing else will store a reference to an old closure.
    void change_references();
    // Call last. A function that was removed, or both renamed and rewritten, goes on as it was wherever the
    // game holds it.
    void note_lost_functions();

    // What goes on in old code, as sentences, and the names that such code mentions.
    std::set<std::string> notes;
    std::set<std::string, std::less<>> names_in_use;

private:
    void replace(LClosure& closure);
    UpVal* find_variable(LClosure& closure, const VariableName& name, const Outline::Local* declared);
    void move_calls(lua_State& thread);
    void check_way_to_loop(const CallInfo& call, const Version& version) const;
    void leave_call(const lua_State& thread, const CallInfo& call, const Version& version);
    void note_names(const Outline& outline, int function);

    Edit& edit_;
    HeapView& old_;
    HeapView& fresh_;
    HeapView& live_;
    Importer& importer_;
    bool has_own_loop_;
    std::unordered_set<GCObject*> in_use_;  // The rest are garbage.
    std::unordered_multimap<UpVal*, LClosure*> users_;
    std::unordered_map<void*, GCObject*> replacements_;
    std::unordered_set<const Value*> left_calls_;            // The slots of their functions.
    std::unordered_map<const LClosure*, std::string> lost_;  // Those with no new version, and their names.
};

// Gives the old code that is left in a heap the lines that it has in the edited files.
void follow_lines(const Edit& edit, HeapView& live);

}  // namespace mote::reload
