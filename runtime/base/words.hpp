// The words that input files are made of. Those that read throw std::invalid_argument with the cause.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mote::words {

// These remove what they give from the front of `text`, with the separator after it.
std::string_view take_until(std::string_view& text, std::string_view separators);
std::string_view take_word(std::string_view& text);

int64_t number(std::string_view text, int64_t least, int64_t most, std::string_view what);

// Any bytes as one word: all but printable ASCII becomes %xx.
std::string escape(std::string_view bytes);
std::string unescape(std::string_view text);

}  // namespace mote::words
