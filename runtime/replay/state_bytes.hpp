// A ConsoleState as bytes, and back. The Lua heap is no part of it.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "runtime/base/bytes.hpp"
#include "runtime/console/console_state.hpp"

namespace mote {

// Carts that both the writer and the reader have. The bytes name these by their place in the list, and hold
// any other cart whole.
using KnownCarts = std::vector<std::shared_ptr<const Cart>>;

// Adds those of the state's carts that the list lacks, the game's first cart first.
void add_carts_of(const ConsoleState& state, KnownCarts& known);

// These two are for a snapshot that stays in its process. The list may grow between them. The bytes are
// trusted to be what to_bytes gave.
std::string to_bytes(const ConsoleState& state, const KnownCarts& known = {});
void from_bytes(std::string_view bytes, ConsoleState& state, const KnownCarts& known = {});

// These two are for a state file, which holds every cart whole, and no path of the host's. `choose_game` is
// shown the game's first cart, and may give another to take its place. The reader throws BadData, and what it
// gives must still pass check_state.
using ConvertPath = std::function<std::string(const std::string&)>;
void write_portable(const ConsoleState& state, ByteWriter& out, ConvertPath convert);
void read_portable(ByteReader& in, ConsoleState& state, ConvertPath convert,
                   const std::function<std::shared_ptr<const Cart>(const Cart&)>& choose_game);

}  // namespace mote
