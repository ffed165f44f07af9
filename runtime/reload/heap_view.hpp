// One heap, as a reload sees it: its objects, which file each function is from, and its top-level variables.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/reload/edit.hpp"
#include "runtime/script/script.hpp"

union GCObject;
struct LClosure;
struct UpVal;

namespace mote::reload {

// All that a saved heap would hold but its strings. That includes garbage which the cart could come upon
// again, such as the closure that a function keeps for next time.
std::vector<GCObject*> all_objects(lua_State* main);

// Calls `visit` with each place in an object that holds a value, or a dead key.
void for_each_slot(GCObject* object, const std::function<void(Value&)>& visit);

// The table, function or coroutine that a value is, or null.
GCObject* object_of(Value value);
Value value_for(void* object);

// The tables in which `require` remembers modules.
struct Required {
    Value function;
    Table by_name, by_key, begun;
};
std::optional<Required> find_required(const Script& script);

class HeapView {
public:
    // Where a variable is. It has no upvalue if it lies on a stack, and no function has captured it.
    struct Cell {
        Value* value = nullptr;
        UpVal* upvalue = nullptr;
        bool is_reassigned = false;  // By the code that is running on that stack.
    };

    // The script's code: the first line of its cart and of each of its modules, and their numbers in the
    // edit.
    using Files = std::vector<std::pair<int, int>>;

    HeapView(const Script& script, Edit& edit, Files files);

    // Null for a builtin, and for any other code that is not from one of the edit's files.
    const Version* version_of(const Proto& function);
    // Each upvalue of one of the cart's closures.
    std::vector<std::pair<VariableName, UpVal*>> upvalues_of(const LClosure& closure);

    // What `require` gave for a file, or nil. `module_key` is where that is kept in Required::by_key.
    Value module_result(int file) const;
    Value module_key(int file) const;

    const Script& script;
    const Heap heap;
    lua_State* const main;
    const std::vector<GCObject*> objects;
    const std::optional<Required> required;
    std::map<VariableName, Cell> top_level;
    std::map<int, int> instructions_left;  // Of each file whose top-level code is running.

private:
    void find_top_level();
    void note_running_top_level(const lua_State& thread);

    Edit& edit_;
    Files files_;
    std::unordered_map<int, const Version*> versions_;  // By Proto::chunk.
};

// What the old code's start-up has made, what the new code's has, and the running game.
struct Heaps {
    HeapView& old;
    HeapView& fresh;
    HeapView& live;
};

}  // namespace mote::reload
