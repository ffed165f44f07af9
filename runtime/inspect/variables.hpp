// A running cart's variables, by name. Nothing here changes the heap.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "runtime/script/traceback.hpp"
#include "runtime/script/value.hpp"

namespace mote {

// It is good until the script runs again or is restored.
struct Variable {
    std::string name;  // P8SCII.
    Value* slot = nullptr;
    int index = 0;  // Of the register or the upvalue.
};

// These leave out the console's own: its copies of builtins, and the counters of loops. Of two with one name,
// only the one that the code would mean is given.
std::vector<Variable> locals_of(const LiveCall& call);
std::vector<Variable> upvalues_of(Value function);
Value function_of(const LiveCall& call);
int line_defined(Value function);         // 0 for any value but a function of the cart's.
int first_line_of(const LiveCall& call);  // Of its file, as Lua counts lines.
// The calls of a coroutine that has yielded.
std::vector<LiveCall> calls_of(Value coroutine);

// A top-level local is kept only by the functions that use it. `holder` is one of those.
struct TopLevelLocal {
    Variable variable;
    Value holder;
    int first_line = 0;  // Of the file that declares it, as Lua counts lines.
};
std::vector<TopLevelLocal> top_level_locals(const Heap& heap);

// A table's entries: its list first, and then the others by the text of their keys.
std::vector<Heap::Entry> entries_of(Table table);
// The cart's own globals, without the builtins that it has left alone.
std::vector<Heap::Entry> cart_globals(const Heap& heap,
                                      const std::function<bool(std::string_view)>& is_builtin_name);

// Visits each table, function and coroutine that the script can reach, until `visit` returns true.
void visit_objects(const Heap& heap, const std::function<bool(Value)>& visit);
// A hash of all that the script can reach, to tell whether some code has changed any of it.
uint64_t heap_digest(const Heap& heap);
// What Script::hold was last given.
std::span<const Value> held_values(const Heap& heap);
lua_State* main_thread_of(const Heap& heap);
// The one with this serial number, or nil.
Value find_object(const Heap& heap, uint32_t serial);

}  // namespace mote
