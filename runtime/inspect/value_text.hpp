// Values as a person reads them, in UTF-8 and in Lua's own notation. No metamethod is called.
#pragma once

#include <string>

#include "runtime/script/value.hpp"

namespace mote {

// One line of about `room` characters at most. A table shows as many of its entries as fit.
std::string brief_text(Value value, size_t room);

// A table that does not fit in `width` gets a line for each entry, and so on inwards. One that is met again
// inside itself is "{...}". It stops at 10,000 entries.
std::string laid_out_text(Value value, size_t width);

// A key as it is written before "=" in a table: x, or [1], or ["a b"].
std::string key_text(Value key);
bool is_name(std::string_view p8scii);

}  // namespace mote
