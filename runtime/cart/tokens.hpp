// Code split into tokens, as far as counting them and finding #include lines needs. Lua does the parsing.
#pragma once

#include <optional>
#include <string_view>

namespace mote {

// The count that PICO-8 holds against its limit. Any text has one, valid code or not.
int count_tokens(std::string_view p8scii);

struct Token {
    enum class Kind { word, number, string, symbol };

    Kind kind;
    std::string_view text;
};

// Removes the next token from `code`, with the blanks and comments before it. Empty at the end.
std::optional<Token> take_token(std::string_view& code);

// The size of the string or comment that `code` starts with, or 0. `code` is not empty.
std::size_t string_or_comment_size(std::string_view code);

}  // namespace mote
