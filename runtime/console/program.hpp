// A cart's code as the console compiles it, with hidden text before and after.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/cart/cart.hpp"
#include "runtime/script/script.hpp"

namespace mote {

constexpr int lua_bytes = 2 << 20;

// Checks the limits, compiles, and makes the main task ready to run the top-level code.
std::optional<Fault> start_program(Script& script, const Cart& cart, Coverage* coverage = nullptr);

// The code after a line of its own that makes locals of some builtins. That is line 0 of a cart.
std::string with_prologue(const Source& source);

// Once that has returned: keeps the way to the callbacks. False if the code left by a `return` of its own.
bool keep_callbacks(Script& script);

enum class Callback { init, update, update60, draw, mainloop };
std::string_view name_of(Callback callback);

// Makes the main task ready to look the callback up, and to call it if it is there.
void start_callback(Script& script, Callback callback);

// Once the task for _update has returned: whether it called nothing, because there is an _update60 by now.
bool update_gave_way(Script& script);

// Makes the main task ready to return each callback, in the order above.
void start_lookup(Script& script);

}  // namespace mote
