// A Lua heap as bytes that are the same on every host. docs/reference/states.md gives the format.
//
// The heap is walked and not copied, so the bytes hold no address. They keep all that a cart could ever
// notice: where each key lies in its table, dead keys, the numbers of creation, the collector's debt, stale
// values in stacks, and the garbage that could still be found again. Code is kept as its source, and is
// compiled again, so no bytecode is ever loaded. A builtin is kept as its name.
//
// The bytes may be a stranger's. The reader makes sure of all that the interpreter takes on trust.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/base/bytes.hpp"
#include "runtime/script/builtin.hpp"

namespace mote {

// What the writer and the reader of a heap both have, and the bytes need only name.
struct HeapContext {
    // The code of a cart or a module, which a compiled text holds from its second line on.
    struct Code {
        std::string_view text;
        Coverage* coverage = nullptr;
    };

    std::vector<const Builtin*> builtins;
    std::vector<Code> code;
};

// `main` is a script's main thread. No task may be paused.
void write_heap(lua_State* main, const HeapContext& context, ByteWriter& out);

// `main` is the main thread of a new Lua state. If this throws BadData, that state must be thrown away.
void read_heap(lua_State* main, const HeapContext& context, ByteReader& in);

// The numbers that the format gives to things.
namespace saved {

enum class Kind {
    string,
    constant,
    table,
    function,
    builtin,
    closed_upvalue,
    open_upvalue,
    thread,
    buffer,
    count
};

// A value starts with one of these. From `first_object` on, it says which object the value is.
enum class Code { nil, no, yes, whole_number, number, dead_key, next_object, first_object };

// The first two objects, which no value may refer to.
constexpr size_t main_thread = 0;
constexpr size_t registry = 1;

// The functions that Lua's own code makes, and that so have no declaration in api/.
std::span<const Builtin> made_by_lua();

}  // namespace saved

}  // namespace mote
