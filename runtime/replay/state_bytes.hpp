// A ConsoleState as bytes, and back. The Lua heap is no part of it.
#pragma once

#include <string>
#include <string_view>

#include "runtime/console/console_state.hpp"

namespace mote {

// Carts that both the writer and the reader have. The bytes name these by their place in the list, and hold
// any other cart whole. The list may grow between writing and reading.
using KnownCarts = std::vector<std::shared_ptr<const Cart>>;

// Adds those of the state's carts that the list lacks.
void add_carts_of(const ConsoleState& state, KnownCarts& known);

std::string to_bytes(const ConsoleState& state, const KnownCarts& known = {});

// The bytes are trusted to be what to_bytes gave. Throws std::runtime_error if they are cut off.
void read_state(std::string_view bytes, ConsoleState& state, const KnownCarts& known = {});

}  // namespace mote
