// Compiles Lua source, and describes what goes wrong with it.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "runtime/script/coverage.hpp"
#include "runtime/script/traceback.hpp"
#include "runtime/script/value.hpp"

namespace mote {

// Why Lua code did not compile, or stopped. Lines are those of the compiled text.
struct Fault {
    std::string message;
    int line = 0;
    std::vector<StackFrame> stack;
    bool is_syntax_error = false;
    int column = 0;  // Where a syntax error is in its line, from 1, or 0 if that is not known.
};

// Source code to compile.
struct Chunk {
    std::string_view code;
    int first_line = 1;
    Coverage* coverage = nullptr;  // If set, it counts what runs. Its line numbers are less `first_line`.
    std::string_view name = cart_chunk;
};

// Gives the code as a function. This may collect garbage, so every value that is in use must be below the
// top of the thread's stack.
std::variant<Value, Fault> compile_on(lua_State* thread, const Chunk& chunk);

// Takes "name:12: " off the front of a message, and gives the 12.
std::optional<int> take_line(std::string& message, std::string_view chunk_name);

}  // namespace mote
