// Reads and writes the words of Mote's line-based files: recordings of input, and cstore saves. The functions
// that parse a word throw std::invalid_argument with the cause.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mote::words {

// take_until and take_word remove what they return from the front of `text`, with the separator after it.
std::string_view take_until(std::string_view& text, std::string_view separators);
std::string_view take_word(std::string_view& text);

// Parses a decimal number from `least` to `most`. `what` names the number in the message.
int64_t number(std::string_view text, int64_t least, int64_t most, std::string_view what);

// Writes any bytes as one word. Spaces, %, # and all but printable ASCII become %xx.
std::string escape(std::string_view bytes);
std::string unescape(std::string_view text);

}  // namespace mote::words
