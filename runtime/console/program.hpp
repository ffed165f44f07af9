// Compiles a cart's code, and starts its callbacks, such as _update.
//
// The console adds hidden code on both sides of the cart's. The prologue copies some builtins into locals, as
// PICO-8 does. The epilogue returns a table of small functions, each of which calls one callback. It is
// needed because a callback may be a top-level local, which only code in the same chunk can reach.
//
// The start_ functions only prepare the script's main task; the caller then resumes it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/cart/cart.hpp"
#include "runtime/script/script.hpp"

namespace mote {

// The most memory that a cart's Lua objects may use.
constexpr int lua_bytes = 2 << 20;

// Checks the limits, compiles, and makes the main task ready to run the top-level code.
std::optional<Fault> start_program(Script& script, const Cart& cart, Coverage* coverage = nullptr);

// Does that on a scratch script. Throws std::runtime_error with the report of any mistake.
void check_compiles(const Cart& cart);

// The cart's code with the prologue in front. The prologue is one line, which counts as line 0.
std::string with_prologue(const Source& source);

// The line that Lua counts a module's prologue as, if these were required before it. That is where
// ConsoleState::whole_source has it.
int first_line_of_module(const Cart& cart, std::span<const std::shared_ptr<const Cart>> earlier);

// Call when the top-level code has returned, to store the epilogue's table in the Lua registry. Returns false
// if the code never reached the epilogue, because of a `return` of its own.
bool keep_callbacks(Script& script);

enum class Callback { init, update, update60, draw, mainloop };
std::string_view name_of(Callback callback);

// Makes the main task ready to look the callback up, and to call it if it is there.
void start_callback(Script& script, Callback callback);

// Call when the task for _update has returned. Returns true if it skipped _update, because the cart has
// defined _update60 since the lookup.
bool update_was_skipped(Script& script);

// Makes the main task ready to return the value of each callback, in the order of Callback. That shows which
// of them the cart defines.
void start_lookup(Script& script);

}  // namespace mote
